//! Shapes, packed into one array so that a frame is handed over without copying.

/// Which `Shape` a run of points is, and in what colour. It travels as the run's tag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub layer: usize,
    pub form: Form,
    /// A robot's colour, in place of the layer's.
    pub colour: Option<u32>,
}

/// `Squares` and `Counts` have a second point after each centre: the side, and the value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Line,
    Outline,
    Zone,
    Solid,
    Object,
    Limb,
    Dots,
    Specks,
    Crosses,
    Rings,
    Squares,
    Counts,
    Names,
}

impl Style {
    const FORMS: [Form; 13] = [
        Form::Line,
        Form::Outline,
        Form::Zone,
        Form::Solid,
        Form::Object,
        Form::Limb,
        Form::Dots,
        Form::Specks,
        Form::Crosses,
        Form::Rings,
        Form::Squares,
        Form::Counts,
        Form::Names,
    ];

    pub fn tag(self) -> usize {
        self.layer << 8
            | (self.form as usize) << 4
            | self.colour.map_or(0, |colour| colour as usize + 1)
    }

    pub fn from_tag(tag: usize) -> Self {
        Self {
            layer: tag >> 8,
            form: Self::FORMS[(tag >> 4 & 15) % Self::FORMS.len()],
            colour: (tag as u32 & 15).checked_sub(1),
        }
    }
}

/// Makes tagged runs of points in one array, each as: tag, count, x, y, x, y, ..
#[derive(Default)]
pub struct LinesBuilder(Vec<f32>);

impl LinesBuilder {
    pub fn push(&mut self, tag: usize, points: impl Iterator<Item = [f32; 2]>) {
        let start = self.0.len();
        self.0.extend([tag as f32, 0.0]);
        self.0.extend(points.flatten());
        self.0[start + 1] = ((self.0.len() - start - 2) / 2) as f32;
    }

    pub fn finish(self) -> Vec<f32> {
        self.0
    }
}

/// The runs that a [`LinesBuilder`] has made.
pub fn runs(mut numbers: &[f32]) -> impl Iterator<Item = (usize, &[[f32; 2]])> + Clone {
    std::iter::from_fn(move || {
        let (&[tag, count], rest) = numbers.split_first_chunk()?;
        let (points, rest) = rest.split_at_checked(2 * count as usize)?;
        numbers = rest;
        Some((tag as usize, points.as_chunks().0))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_read_back_as_they_were_written() {
        let mut builder = LinesBuilder::default();
        builder.push(3, [[1.0, 2.0], [3.0, 4.0]].into_iter());
        builder.push(7, std::iter::empty());
        let expected: [(usize, &[[f32; 2]]); 2] = [(3, &[[1.0, 2.0], [3.0, 4.0]]), (7, &[])];
        assert!(runs(&builder.0).eq(expected));
    }
}
