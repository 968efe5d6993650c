//! `puzzle-ls/preview` and `puzzle-ls/edit`: a picture of a puzzle, and the gestures made in it.

use base::prose;
use ide::{Band, DrawnConstraint, DrawnSuggestion, Env, Offer, PaletteItem, SolvingPath, View};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::TextEdit;

use super::convert;
use super::documents::Revision;
use super::protocol::{
    EditParams, PaletteEntry, PreviewBoard, PreviewConstraint, PreviewFormat, PreviewParams,
    PreviewPath, PreviewResult, PreviewSuggestion,
};
use super::server::Server;

pub(super) async fn preview(
    server: &Server,
    params: PreviewParams,
) -> Result<Option<PreviewResult>> {
    let uri = params.text_document.uri.clone();
    Ok(server.search(&uri, move |revision, env| draw(revision, env, &params)).await?.flatten())
}

fn draw(revision: &Revision, env: Env, params: &PreviewParams) -> Option<PreviewResult> {
    let buffer = &revision.buffer;
    let &PreviewParams { position, candidates, true_candidates, solution, step, hint, .. } = params;
    let &PreviewParams { stall, suggest, patient: is_patient, .. } = params;
    let band = params.band.as_deref().and_then(Band::named);
    let view = View {
        candidates,
        true_candidates,
        solution,
        step,
        hint,
        stall,
        band,
        suggest,
        is_patient,
    };
    let (item, summary, preview) =
        revision.document().preview(buffer.offset(position), view, env)?;
    let (steps, step_text) = preview.steps.unzip();
    let (rows, columns) = (preview.scene.rows, preview.scene.columns);
    let constraint = |drawn: DrawnConstraint| PreviewConstraint {
        name: drawn.name,
        range: drawn.span.map(|span| buffer.range(span)),
        cells: drawn.groups.concat(),
        groups: drawn.groups,
        kind: drawn.kind,
        numbers: drawn.numbers,
        faulty: drawn.is_faulty,
    };
    let entry = |PaletteItem { name, label, heading, help, numbers }| PaletteEntry {
        name,
        label,
        heading: heading.into(),
        help,
        numbers,
    };
    let path = |path: SolvingPath| PreviewPath {
        chart: path.chart(),
        bands: path.bands.iter().map(Band::to_string).collect(),
        techniques: path.techniques.into_iter().map(String::from).collect(),
        break_in: path.break_in,
        words: path.words,
    };
    let is_svg = params.format == PreviewFormat::Svg;
    let suggestion = |DrawnSuggestion { offer: Offer { title, operation }, scene, cells }| {
        PreviewSuggestion { title, operation, svg: is_svg.then(|| scene.svg()), cells }
    };
    let suggestions = preview.suggestions.unwrap_or(Ok(Vec::new()));
    let board = (params.format == PreviewFormat::Text).then(|| preview.scene.text_board());
    Some(PreviewResult {
        version: revision.version,
        kind: revision.language.name(),
        title: item.name.unwrap_or_default(),
        summary,
        svg: is_svg.then(|| preview.scene.svg()),
        board: board.map(|board| PreviewBoard { lines: board.lines, cells: board.cells }),
        rows,
        columns,
        symbols: preview.symbols,
        range: buffer.range(item.span),
        cells: preview.cells.iter().map(|&cell| buffer.range(cell)).collect(),
        givens: preview.givens,
        regions: preview.regions,
        constraints: preview.constraints.into_iter().map(constraint).collect(),
        palette: preview.palette.into_iter().map(entry).collect(),
        steps,
        step_text,
        step_cells: preview.step_cells,
        path: preview.path.map(path),
        band: preview.band.map(|band| band.to_string()),
        no_suggestion: suggestions.as_ref().err().map(|why| prose::sentence(why) + "."),
        suggestions: suggestions.into_iter().flatten().map(suggestion).collect(),
        spoilers: env.settings.spoilers,
        undecided: preview.has_undecided,
        pending: preview.is_pending,
        hasty: preview.is_hasty,
    })
}

pub(super) async fn edit(server: &Server, params: EditParams) -> Result<Option<Vec<TextEdit>>> {
    let answer = server.ask(&params.text_document.uri, move |revision, env| {
        if params.version != revision.version {
            return Err("nothing was changed, because the text is newer than the picture".into());
        }
        let offset = revision.buffer.offset(params.position);
        let edits = revision.document().operate(offset, &params.operation, env)?;
        if let Ok(mut gesture) = revision.shared.gesture.lock() {
            *gesture = (!edits.is_empty()).then_some(revision.version);
        }
        Ok(convert::text_edits(revision, edits))
    });
    answer.await?.transpose().map_err(convert::failure)
}
