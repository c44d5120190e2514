//! A function as the destination of a write.

use std::io::{Result, Write};

/// Gives all the bytes of each write to the function, and keeps none back.
pub(crate) struct WriteWith<F: FnMut(&[u8]) -> Result<()>>(pub(crate) F);

impl<F: FnMut(&[u8]) -> Result<()>> Write for WriteWith<F> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.0(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
