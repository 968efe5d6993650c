//! The elements that state constraints. Those that we have no family for become definitions.

use base::prose;
use serde_json::Value;

use super::table::REGIONS;
use super::{Importer, Outcome, places};
use crate::link::MAX_ITEMS;
use crate::link::json::Lenient;
use crate::{
    Colour, Constraint, Drawing, DrawingKind, FamilyId, Geometry, MAX_SIZE, Mark, variants, write,
};

/// Two colours are told apart by name if a channel differs by more than this.
const SAME_COLOUR: u8 = 48;
const MAX_PILL: usize = 4;

const SEQUENCE: &str = "define sequence(cells): all(b - a == cells[1] - cells[0] for a, b in pairwise(cells))\n\
    draw sequence: line \"The digits along a sequence line go up or down in equal steps.\"";
const REGION_TOTALS: &str = "define region-totals(cells): count_distinct([sum(d for d in cells if box(d) == box(c)) for c in cells]) == 1\n\
    draw region-totals: line \"The digits of a region sum line have the same total in each region.\"";
const SAME_TOTAL: &str = "define same-total(one, other): sum(one) == sum(other)\n\
    draw same-total: nothing \"The borders of the regions divide a line into parts with the same total.\"";
const SAYS: &str = "define says(cells, count, digit): sum(c == digit for c in cells) == count\n\
    draw says: nothing \"A cage's clue lists how many of a digit it holds, and then that digit.\"";
const UNSEEN_CAGE: &str =
    "define unseen-cage(cells, total): cage(cells, total)\ndraw unseen-cage: nothing";

impl Importer<'_> {
    pub(super) fn geometry(&self) -> Geometry {
        self.linked.puzzle.geometry()
    }

    pub(super) fn listed(&self, cells: &Value) -> Outcome<Vec<usize>> {
        places::cells(cells, self.geometry())
    }

    pub(super) fn rule(&mut self, keyword: &'static str) -> Outcome {
        self.linked.add_rule(keyword);
        Ok(())
    }

    pub(super) fn cells(&mut self, keyword: &str, element: &Value) -> Outcome {
        self.linked.state(keyword, &self.listed(&element["cells"])?);
        Ok(())
    }

    /// The first set of regions is part of the board.
    pub(super) fn further_regions(&mut self, element: &Value) -> Outcome {
        let first = self.elements.iter().find(|it| it["type"] == REGIONS);
        if !element["disabled"].is_on() && first.is_some_and(|it| !std::ptr::eq(*it, element)) {
            let regions = places::regions(element, self.geometry().area());
            regions.iter().for_each(|region| self.linked.keep_apart(region));
        }
        Ok(())
    }

    pub(super) fn areas(&mut self, element: &Value) -> Outcome {
        let geometry = self.geometry();
        let (areas, lines) =
            (element["areas"].items(), Geometry { is_sudoku: true, boxes: None, ..geometry });
        if areas.len() > MAX_SIZE {
            return Err(format!("it has more than {MAX_SIZE} areas"));
        }
        let units = lines.units();
        for area in areas {
            let [x, y, width, height] =
                ["x", "y", "width", "height"].map(|key| area[key].index().unwrap_or(0));
            let is_inside = |&cell: &usize| {
                (y..y + height).contains(&geometry.pos(cell).row)
                    && (x..x + width).contains(&geometry.pos(cell).column)
            };
            for unit in &units {
                self.linked
                    .keep_apart(&Vec::from_iter(unit.cells.iter().copied().filter(is_inside)));
            }
        }
        Ok(())
    }

    /// The setter's words name the colours, so a line keeps its own unless ours is much the same.
    pub(super) fn lines(&mut self, head: &str, element: &Value) -> Outcome {
        let (geometry, style) = (self.geometry(), &element["style"]);
        for line in element["lines"].items() {
            let cells = self.listed(line)?;
            if cells.len() < 2 {
                continue;
            }
            self.linked.state(head, &cells);
            let family =
                variants::directives().find(|it| head.split(' ').next() == Some(it.keyword));
            let marks = family.map(|it| {
                Constraint::new(it.id(), None, vec![cells.clone()]).marks(&self.linked.puzzle.rules)
            });
            let is_alike = |colour: &Colour| {
                let is_near = |ours: Colour| {
                    (0..3).all(|it| ours.0[it].abs_diff(colour.0[it]) <= SAME_COLOUR)
                };
                marks
                    .iter()
                    .flatten()
                    .any(|mark| matches!(mark, Mark::Line { pen, .. } if is_near(pen.colour)))
            };
            let usual = Drawing::on_cells(DrawingKind::Line, &cells, geometry);
            let width = style["thickness"].length(1.0).unwrap_or(usual.width);
            let own = style["color"].colour().filter(|it| !is_alike(it));
            self.linked.drawings.extend(own.map(|colour| Drawing { colour, width, ..usual }));
        }
        Ok(())
    }

    pub(super) fn whispers(&mut self, element: &Value) -> Outcome {
        let usual = self.geometry().highest().div_ceil(2);
        let gap = element["minDifference"].index().filter(|&it| it != usual);
        self.lines(&gap.map_or("whisper".into(), |gap| format!("whisper {gap}")), element)
    }

    pub(super) fn sequences(&mut self, element: &Value) -> Outcome {
        self.linked.define(SEQUENCE);
        self.lines("sequence", element)
    }

    pub(super) fn region_sums(&mut self, element: &Value) -> Outcome {
        let first = self.elements.iter().find(|it| it["type"] == REGIONS);
        let regions = first.map_or(Vec::new(), |it| places::regions(it, self.geometry().area()));
        let ours = self.linked.puzzle.rules.regions();
        if regions.len() != ours.len() || regions.iter().any(|it| !ours.contains(it)) {
            return self.sums_in_other_regions(element, &regions);
        }
        if !element["singleRegionTotals"].is_on() {
            return self.lines("region-sum", element);
        }
        self.linked.define(REGION_TOTALS);
        self.lines("region-totals", element)
    }

    /// Our own line knows only boxes and jigsaws, so here its parts are spelt out.
    fn sums_in_other_regions(&mut self, element: &Value, regions: &[Vec<usize>]) -> Outcome {
        let region = |cell: &usize| regions.iter().position(|it| it.contains(cell));
        for line in element["lines"].items().iter().take(MAX_ITEMS) {
            let drawn = self.listed(line)?;
            let mut cells = drawn.clone();
            if cells.len() > 2 && cells.first() == cells.last() {
                cells.pop();
                let border = cells.iter().position(|it| region(it) != region(&drawn[0]));
                cells.rotate_left(border.unwrap_or(0));
            }
            if element["singleRegionTotals"].is_on() {
                cells.sort_by_key(|it| (region(it), *it));
                cells.dedup();
            }
            let parts = cells.chunk_by(|a, b| region(a) == region(b));
            let parts = Vec::from_iter(parts.map(|it| self.linked.names(it)));
            for pair in parts.windows(2) {
                self.linked.define(SAME_TOTAL);
                self.linked.lines.push(format!("same-total: {}", pair.join(" | ")));
            }
            let usual = Drawing::on_cells(DrawingKind::Line, &drawn, self.geometry());
            let colour = element["style"]["color"].colour().unwrap_or(usual.colour);
            self.linked.drawings.extend((drawn.len() > 1).then_some(Drawing { colour, ..usual }));
        }
        Ok(())
    }

    /// Each is a bit mask. They come in order.
    fn digit_groups(&self, element: &Value) -> Vec<Vec<i32>> {
        let numbers = self.geometry().numbers;
        let group = |mask: i32| {
            Vec::from_iter(
                numbers.iter().filter(|&it| (0..31).contains(&it) && mask >> it & 1 == 1),
            )
        };
        let masks =
            element["groups"].items().iter().filter_map(Lenient::integer).take(numbers.count());
        let mut groups = Vec::from_iter(masks.map(group).filter(|it| !it.is_empty()));
        groups.sort();
        groups
    }

    fn are_thirds(&self, groups: &[Vec<i32>]) -> bool {
        let all = self.geometry().numbers.sorted();
        all.len().is_multiple_of(3)
            && all.chunks(all.len() / 3).eq(groups.iter().map(Vec::as_slice))
    }

    pub(super) fn global_entropy(&mut self, element: &Value) -> Outcome {
        let groups = self.digit_groups(element);
        if self.are_thirds(&groups) {
            return self.rule("global-entropy");
        }
        let name =
            format!("squares-{}", prose::join(groups.iter().map(|it| prose::join(it, "")), "-"));
        self.linked.define(&format!(
            "define {name}(): all(any(c in group for c in square) for square in squares for group in {groups:?})\n\
             draw {name}: nothing \"Every 2 by 2 square has a digit from each of {}.\"\n{name}:",
            in_words(&groups)
        ));
        Ok(())
    }

    pub(super) fn grouped_lines(&mut self, element: &Value) -> Outcome {
        let (groups, numbers) = (self.digit_groups(element), self.geometry().numbers.sorted());
        let count = groups.len() as i32;
        let is_residue =
            |group: &Vec<i32>| numbers.iter().filter(|&it| (it - group[0]) % count == 0).eq(group);
        let head = match count {
            ..2 => return Ok(()),
            _ if self.are_thirds(&groups) => "entropic".into(),
            2 if groups.iter().all(is_residue) => "parity".into(),
            _ if groups.iter().all(is_residue) => format!("modular {count}"),
            _ => {
                let name = format!(
                    "groups-{}",
                    prose::join(groups.iter().map(|it| prose::join(it, "")), "-")
                );
                // A closed line goes on past its start.
                self.linked.define(&format!(
                    "define {name}(cells): all(\n  \
                     any(c in group for c in window) if len(window) == {count} else sum(c in group for c in window) < 2\n  \
                     for line in [cells + cells[1:{}] if among(cells[0], cells[-1:]) else cells]\n  \
                     for i in range(max(1, len(line) - {})) for window in [line[i:i + {count}]] for group in {groups:?}\n)\n\
                     draw {name}: line \"Any {count} cells in a row on a line have a digit from each of {}.\"",
                    count - 1,
                    count - 1,
                    in_words(&groups)
                ));
                name
            }
        };
        self.lines(&head, element)
    }

    pub(super) fn thermometers(&mut self, element: &Value) -> Outcome {
        let keyword = if element["slow"].is_on() { "slow-thermo" } else { "thermo" };
        for line in element["thermometers"].items().iter().filter(|it| it.items().len() > 1) {
            self.linked.state(keyword, &self.listed(line)?);
        }
        Ok(())
    }

    /// A pill is read as a solver sees it, from the left or from the top.
    pub(super) fn arrows(&mut self, element: &Value) -> Outcome {
        for bulb in element["bulbsWithArrows"].items() {
            let mut pill = self.listed(&bulb["bulbCells"])?;
            if !(1..=MAX_PILL).contains(&pill.len()) {
                return Err(format!("it has a circle that is not 1 to {MAX_PILL} cells long"));
            }
            pill.sort_unstable();
            for arrow in bulb["arrows"].items().iter().filter(|it| it.items().len() > 1) {
                let (pill_names, shaft) =
                    (self.linked.names(&pill), self.linked.names(&self.listed(arrow)?[1..]));
                self.linked.lines.push(format!(
                    "arrow: {pill_names}{}{shaft}",
                    if pill.len() > 1 { " | " } else { " " }
                ));
            }
            if bulb["arrows"].items().is_empty() {
                let circle = |&cell: &usize| {
                    Drawing::on_cells(DrawingKind::Circle, &[cell], self.geometry())
                };
                let circles = Vec::from_iter(pill.iter().map(circle).map(|it| Drawing {
                    width: 0.8,
                    height: 0.8,
                    fill: Colour::CLEAR,
                    ..it
                }));
                self.linked.drawings.extend(circles);
            }
        }
        Ok(())
    }

    /// A total of 0 stands for none.
    pub(super) fn killer_cages(&mut self, element: &Value) -> Outcome {
        let is_unseen = element["style"]["cage"]["color"].colour().is_some_and(Colour::is_clear);
        for cage in element["cages"].items() {
            let cells = self.listed(&cage["cells"])?;
            match (cage["value"].integer().filter(|&it| it != 0), is_unseen) {
                (None, true) => self.linked.keep_apart(&cells),
                (None, false) => self.linked.state("cage", &cells),
                (Some(total), false) => self.linked.state(&format!("cage {total}"), &cells),
                (Some(total), true) => {
                    self.linked.define(UNSEEN_CAGE);
                    self.linked.state(&format!("unseen-cage {total}"), &cells);
                }
            }
        }
        Ok(())
    }

    pub(super) fn look_and_say(&mut self, element: &Value) -> Outcome {
        self.linked.define(SAYS);
        for cage in element["cages"].items() {
            let clue = Vec::from_iter(cage["value"].text().unwrap_or_default().trim().chars());
            if clue.len() % 2 == 1 || clue.len() > 20 || !clue.iter().all(char::is_ascii_digit) {
                return Err("it has a clue that is not made of pairs of digits".into());
            }
            let cells = self.listed(&cage["cells"])?;
            clue.chunks(2)
                .for_each(|it| self.linked.state(&format!("says {},{}", it[0], it[1]), &cells));
        }
        self.drawn_cages(element)
    }

    pub(super) fn different_values(&mut self, element: &Value) -> Outcome {
        if !element["style"]["color"].colour().is_some_and(Colour::is_clear) {
            return self.cells("extra-region", element);
        }
        self.linked.keep_apart(&self.listed(&element["cells"])?);
        Ok(())
    }

    /// The cells of a group all hold one digit.
    pub(super) fn clones(&mut self, element: &Value) -> Outcome {
        for group in element["groups"].items().iter().filter(|it| it.items().len() > 1) {
            let cells = self.listed(group)?.into_iter().map(|cell| self.geometry().pos(cell));
            self.linked.lines.push(format!("clone: {}", prose::join(cells, " | ")));
        }
        Ok(())
    }

    pub(super) fn quadruples(&mut self, element: &Value) -> Outcome {
        for clue in element["clues"].items().iter().filter(|it| !it["digits"].items().is_empty()) {
            let cells = places::corner(&clue["corner"], self.geometry())?;
            let digits =
                prose::join(clue["digits"].items().iter().filter_map(Lenient::integer), ",");
            self.linked.state(
                &format!("{} {digits}", if cells.len() == 4 { "quad" } else { "contains" }),
                &cells,
            );
        }
        Ok(())
    }

    pub(super) fn little_killers(&mut self, element: &Value) -> Outcome {
        for (clue, total) in numbered_clues(element) {
            self.linked.state(&format!("sum {total}"), &places::diagonal(clue, self.geometry())?);
        }
        Ok(())
    }

    pub(super) fn outside(&mut self, keyword: &'static str, element: &Value) -> Outcome {
        for (clue, number) in numbered_clues(element) {
            let constraint = Constraint::outside(
                FamilyId(keyword),
                [number],
                places::lane(clue, self.geometry())?,
                self.geometry(),
            );
            let line = write::constraint_directive(&constraint, &self.linked.puzzle.rules);
            self.linked.lines.extend(line);
        }
        Ok(())
    }
}

/// A clue without a number says nothing yet.
fn numbered_clues(element: &Value) -> impl Iterator<Item = (&Value, i32)> {
    element["clues"].items().iter().filter_map(|clue| Some((clue, clue["value"].integer()?)))
}

/// "{1, 2} and {3, 4}"
fn in_words(groups: &[Vec<i32>]) -> String {
    prose::and(groups.iter().map(|group| format!("{{{}}}", prose::join(group, ", "))))
}
