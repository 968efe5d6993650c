//! From declarations to variables.

use solver::{Partition, Relation, Requirement, Var};

use super::{
    Declaration, Declared, Hidden, HiddenNumbers, NO, Route, RouteShape, Sought, Storage, Variable,
};
use crate::{Digits, Geometry, Scale};

impl Hidden {
    /// The declarations must suit the grid.
    pub(crate) fn new(geometry: Geometry, declarations: Vec<Declaration>) -> Hidden {
        let mut allocator =
            Allocator { geometry, counted: Vec::new(), others: Vec::new(), owner: 0, split: 0 };
        // The variables that do not count follow those that do, whose number a first round tells.
        declarations.iter().for_each(|it| drop(allocator.storage(it)));
        let split = allocator.counted.len();
        allocator = Allocator { counted: Vec::new(), others: Vec::new(), split, ..allocator };
        let mut sought = Vec::new();
        for (owner, declaration) in declarations.into_iter().enumerate() {
            allocator.owner = owner;
            let storage = allocator.storage(&declaration);
            let requirements = requirements(&declaration.kind, &storage, geometry);
            sought.push(Sought { declaration, storage, requirements });
        }
        let variables = [allocator.counted, allocator.others].concat();
        Hidden { sought, first: geometry.cell_count(), variables, counted: split }
    }
}

impl Declared {
    /// At most how many variables it takes.
    pub(crate) fn size(&self, geometry: Geometry) -> usize {
        let each = |choices: &Vec<i32>| {
            HiddenNumbers { first: 0, choices: choices.clone() }.scales().len()
        };
        match self {
            Declared::Layer(choices) | Declared::Helper(choices) => each(choices) * geometry.area(),
            Declared::Unknown(choices) => each(choices),
            Declared::Regions | Declared::Value(_) => geometry.cell_count(),
            Declared::Route(shape) => {
                let for_joins = if shape.is_directed { 3 } else { 1 };
                2 * geometry.area() + for_joins * shape.possible_joins(geometry).len()
            }
        }
    }
}

struct Allocator {
    geometry: Geometry,
    counted: Vec<Variable>,
    others: Vec<Variable>,
    owner: usize,
    /// How many variables will be counted in the end.
    split: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    Counted,
    Helping,
}

impl Allocator {
    fn storage(&mut self, Declaration { name, kind, .. }: &Declaration) -> Storage {
        let geometry = self.geometry;
        let (choices, cells, weight) = match kind {
            Declared::Route(shape) => return Storage::Route(self.route(name, shape)),
            Declared::Layer(choices) => (choices.clone(), Some(geometry.area()), Weight::Counted),
            Declared::Helper(choices) => (choices.clone(), Some(geometry.area()), Weight::Helping),
            Declared::Unknown(choices) => (choices.clone(), None, Weight::Counted),
            Declared::Regions => {
                let count = geometry.cells().count() / geometry.side();
                ((1..=count as i32).collect(), Some(geometry.area()), Weight::Counted)
            }
            Declared::Value(scale) => {
                (scale.iter().collect(), Some(geometry.cell_count()), Weight::Helping)
            }
        };
        let numbers = HiddenNumbers { first: self.next(weight), choices };
        let is_adjective = numbers.choices == [0, 1] && name.ends_with("ed");
        let scales = numbers.scales();
        for cell in cells.map_or(vec![None], |count| (0..count).map(Some).collect()) {
            let pos = cell.map(|cell| geometry.pos(cell));
            let whole = pos.map_or(name.clone(), |pos| format!("{name}({pos})"));
            let names = match scales[..] {
                [coarse, fine] => {
                    let rest = format!("({whole} - {}) % {}", coarse.lowest(), fine.count());
                    vec![format!("{whole} - {rest}"), rest]
                }
                _ => vec![whole],
            };
            let claims = pos.filter(|_| is_adjective);
            let claims =
                claims.map(|it| [format!("{it} is not {name}"), format!("{it} is {name}")]);
            for (name, &scale) in names.into_iter().zip(&scales) {
                self.add(weight, name, scale, Vec::from_iter(cell), claims.clone());
            }
        }
        Storage::Numbers(numbers)
    }

    fn route(&mut self, name: &str, shape: &RouteShape) -> Route {
        let (geometry, joins) = (self.geometry, shape.possible_joins(self.geometry));
        let mut each = |weight, suffix: &str, verb: [&str; 2], between, all: Vec<Vec<usize>>| {
            let first = self.next(weight);
            for cells in all {
                let places = || cells.iter().map(|&cell| geometry.pos(cell));
                let call = format!("{name}{suffix}({})", base::prose::join(places(), ", "));
                let claim =
                    |verb| format!("`{name}` {verb} {}", base::prose::join(places(), between));
                self.add(weight, call, Scale::counting(0, 2), cells.clone(), Some(verb.map(claim)));
            }
            first
        };
        let cells = |count: usize| (0..count).map(|cell| vec![cell]).collect();
        let (area, pairs) = (geometry.area(), joins.iter().map(Vec::from).collect());
        let ends = cells(if shape.ends.is_some() { area } else { 0 });
        let steps =
            joins.iter().filter(|_| shape.is_directed).flat_map(|&[a, b]| [vec![a, b], vec![b, a]]);
        Route {
            first_visit: each(Weight::Counted, "", ["does not visit", "visits"], "", cells(area)),
            first_join: each(Weight::Counted, "", ["does not join", "joins"], " and ", pairs),
            first_end: each(Weight::Counted, " ends at ", ["does not end at", "ends at"], "", ends),
            first_step: each(
                Weight::Helping,
                "_step",
                ["does not go from", "goes from"],
                " to ",
                steps.collect(),
            ),
            shape: shape.clone(),
            joins,
        }
    }

    fn next(&self, weight: Weight) -> Var {
        self.geometry.cell_count()
            + match weight {
                Weight::Counted => self.counted.len(),
                Weight::Helping => self.split + self.others.len(),
            }
    }

    fn add(
        &mut self,
        weight: Weight,
        name: String,
        scale: Scale,
        cells: Vec<usize>,
        claims: Option<[String; 2]>,
    ) {
        let is_hole = cells.iter().any(|&cell| self.geometry.is_hole(cell));
        let domain = if is_hole { NO } else { scale.digits() };
        let all = if weight == Weight::Counted { &mut self.counted } else { &mut self.others };
        all.push(Variable { name, scale, domain, cells, owner: self.owner, claims });
    }
}

fn requirements(kind: &Declared, storage: &Storage, geometry: Geometry) -> Vec<Requirement> {
    match (storage, kind) {
        (Storage::Route(route), _) => route.requirements(geometry),
        (Storage::Numbers(labels), Declared::Regions) => vec![regions(labels, geometry)],
        (Storage::Numbers(numbers), Declared::Unknown(_)) => only_choices(numbers, 0..1),
        (Storage::Numbers(numbers), _) => only_choices(numbers, geometry.cells()),
    }
}

/// Two variables can spell numbers that are none of the choices.
fn only_choices(numbers: &HiddenNumbers, indices: impl Iterator<Item = usize>) -> Vec<Requirement> {
    let [coarse, fine] = numbers.scales()[..] else { return Vec::new() };
    let is_choice = |a, b| {
        Digits::only(a).meets(coarse.digits())
            && Digits::only(b).meets(fine.digits())
            && numbers.choices.contains(&(coarse.number(a) + fine.number(b)))
    };
    let relation = Relation::new(coarse.count().max(fine.count()), is_choice);
    let pair = |index| [0, 1].map(|part| numbers.parts(index)[part].0);
    indices
        .map(|index| Requirement::Pair { vars: pair(index), relation: relation.clone() })
        .collect()
}

fn regions(labels: &HiddenNumbers, geometry: Geometry) -> Requirement {
    let cells = Vec::from_iter(geometry.cells());
    let node = |cell| cells.partition_point(|&it| it < cell);
    let partition = Partition {
        labels: cells.iter().map(|&cell| labels.var(cell)).collect(),
        edges: geometry
            .pairs((0, 1))
            .chain(geometry.pairs((1, 0)))
            .map(|it| it.map(node))
            .collect(),
        size: geometry.side(),
        contents: if geometry.is_sudoku { cells.clone() } else { Vec::new() },
    };
    Requirement::Partition(partition.into())
}
