mod fuzz;
mod lists;
mod tickets;
