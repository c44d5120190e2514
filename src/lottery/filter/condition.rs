//! What a filter asks of a number, once its values have been read.

use crate::digits::Digits;
use crate::digits::pattern::Pattern;
use crate::generate::Ranges;
use crate::lottery::boxes::{BoxForm, Boxes, Class};

/// Each `Vec<usize>` holds the positions that are tested, from 0.
#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Digits(BoxTest, Vec<usize>),
    Patterns(Vec<Pattern>),
    /// How many digits are also in the latest draw.
    Repeat(Ranges, Vec<usize>),
    Hits(Ranges),
    Skip(Ranges),
}

/// A test that the order of the digits does not change.
#[derive(Clone, Debug)]
pub(crate) enum BoxTest {
    Measure(fn(BoxForm) -> usize, Ranges),
    Class(Vec<Class>),
    Key(Vec<BoxForm>),
    Run {
        wrap: bool,
    },
    /// How many digits it shares with this box.
    Shared(BoxForm, Ranges),
}

impl BoxTest {
    pub(crate) fn passes(&self, form: BoxForm) -> bool {
        match self {
            Self::Measure(measure, wanted) => wanted.contains(measure(form) as i64),
            Self::Class(classes) => classes.contains(&form.class()),
            Self::Key(keys) => keys.iter().any(|&key| form.holds(key)),
            Self::Run { wrap } => form.is_run(*wrap),
            Self::Shared(other, wanted) => wanted.contains(form.shared_with(*other) as i64),
        }
    }

    /// The same test on only some positions of a number.
    pub(crate) fn at(&self, positions: &[usize], digits: Digits) -> impl Fn(usize) -> bool + use<> {
        let passes: Vec<bool> = match Digits::new(positions.len()).map(Boxes::of) {
            Ok(boxes) => {
                let of_box: Vec<bool> = boxes.forms.iter().map(|&form| self.passes(form)).collect();
                boxes.decades().flatten().map(|&index| of_box[usize::from(index)]).collect()
            }
            Err(_) => (0..10).map(|digit| self.passes(BoxForm::of([digit]))).collect(),
        };
        // The chosen digits form an index into `passes`. It is the sum of two look-ups, one for the
        // number's low three digits and one for its high three.
        let strides: Vec<usize> = digits.strides().collect();
        let chosen = |number: usize| {
            positions.iter().fold(0, |all, &at| all * 10 + number / strides[at] % 10)
        };
        let [low, high]: [Vec<usize>; 2] =
            [1, 1000].map(|scale| (0..1000).map(|part| chosen(part * scale)).collect());
        move |number| passes[high[number / 1000] + low[number % 1000]]
    }
}
