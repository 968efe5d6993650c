//! A puzzle as a picture, on the screen or on paper.

use base::prose;
use render::Scene;
use serde::{Deserialize, Serialize};
use sudoku::logic::Band;
use syntax::Span;

use super::operations::{Offer, PaletteItem};

/// What a preview shows beyond the puzzle.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    pub candidates: bool,
    /// The digits that each cell has in some solution.
    pub true_candidates: bool,
    pub solution: bool,
    /// The index of a logical step.
    pub step: Option<usize>,
    /// With a hint, the steps are those that lead to the next digit.
    pub hint: Option<HintStage>,
    /// Whether to show the board on which the steps of a band run out.
    pub stall: bool,
    /// That band, if it is not the one that the puzzle is meant to have.
    pub band: Option<Band>,
    /// Whether to look for clues to add or remove, for that band.
    pub suggest: bool,
    /// Whether the summary and the unused clues may take the whole time limit.
    pub is_patient: bool,
}

/// How much a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum HintStage {
    Technique,
    Place,
    Step,
}

impl HintStage {
    pub const ALL: [HintStage; 3] = [HintStage::Technique, HintStage::Place, HintStage::Step];

    /// As a menu lists it.
    pub fn title(self) -> &'static str {
        match self {
            HintStage::Technique => "Hint 1 of 3: name the technique",
            HintStage::Place => "Hint 2 of 3: say where to look",
            HintStage::Step => "Hint 3 of 3: give the reasoning and the digit",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Preview {
    pub scene: Scene,
    pub cells: Vec<Span>,
    /// How many steps there are, and the words for the one shown.
    pub steps: Option<(usize, String)>,
    /// The cells that the step marks. Those that it changes come first.
    pub step_cells: Vec<usize>,
    /// The shape of the steps, with a step or a stall.
    pub path: Option<SolvingPath>,
    /// The band of a stall and of the suggestions. A word grid has none.
    pub band: Option<Band>,
    /// If they were asked for: the suggestions, or why there are none.
    pub suggestions: Option<Result<Vec<DrawnSuggestion>, String>>,
    /// The cells that have a digit in the text.
    pub givens: Vec<usize>,
    /// The cells of each box or jigsaw region.
    pub regions: Vec<Vec<usize>>,
    /// The scene refers to them by their index.
    pub constraints: Vec<DrawnConstraint>,
    pub palette: Vec<PaletteItem>,
    /// The digits as they are typed. A word grid takes any letter, and lists none.
    pub symbols: Vec<String>,
    /// Whether the scene has true candidates that are neither proven nor ruled out.
    pub has_undecided: bool,
    /// Whether asking again would decide more of them.
    pub is_pending: bool,
    /// Whether a patient view would have more to say.
    pub is_hasty: bool,
}

/// The shape of a solve.
#[derive(Clone, Debug, Default)]
pub struct SolvingPath {
    /// Of each step, in order.
    pub bands: Vec<Band>,
    pub techniques: Vec<&'static str>,
    /// The index of the step that opens the puzzle up.
    pub break_in: Option<usize>,
    /// The names of the clues that it can do without, if all have been tried.
    pub unused: Option<Vec<String>>,
    /// Sentences on the break-in, the hardest step and those clues.
    pub words: Vec<String>,
}

impl SolvingPath {
    /// A bar for each step, in rows that start with the number of their first step, and
    /// then a key with the number of steps in each band.
    pub fn chart(&self) -> Vec<String> {
        const WIDTH: usize = 60;
        const BARS: [char; 5] = ['▁', '▃', '▅', '▇', '█'];
        let bars = |bands: &[Band]| String::from_iter(bands.iter().map(|&it| BARS[it as usize]));
        let row = |(index, bands): (usize, &[Band])| {
            format!("{:4}  {}", index * WIDTH + 1, prose::join(bands.chunks(10).map(bars), " "))
        };
        let key = Band::NAMES.into_iter().filter_map(|(name, band)| {
            let count = self.bands.iter().filter(|&&it| it == band).count();
            (count > 0).then(|| format!("{} {count} {name}", bars(&[band])))
        });
        let key = (!self.bands.is_empty()).then(|| format!("      {}", prose::join(key, "  ")));
        self.bands.chunks(WIDTH).enumerate().map(row).chain(key).collect()
    }
}

#[derive(Clone, Debug)]
pub struct DrawnSuggestion {
    pub offer: Offer,
    /// The preview's scene, with the change made.
    pub scene: Scene,
    /// Those of the clues that come or go.
    pub cells: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct DrawnConstraint {
    pub name: String,
    /// A rule that comes from the settings has none.
    pub span: Option<Span>,
    /// A rule of the whole grid has none.
    pub groups: Vec<Vec<usize>>,
    /// The name of its item in the palette, if it can be changed.
    pub kind: Option<String>,
    pub numbers: String,
    /// Whether the givens break it, or it shares the blame for there being no solution.
    pub is_faulty: bool,
}
