export interface Sources {
  stylesheet: string;
  script: string;
  /** Where the styles may come from, in the words of a content security policy. */
  styleOrigin: string;
  nonce: string;
}

/** The empty page. No text from a puzzle passes through here: that arrives in messages. */
export function previewHtml({ stylesheet, script, styleOrigin, nonce }: Sources): string {
  const policy = [
    "default-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    `style-src ${styleOrigin}`,
    `script-src 'nonce-${nonce}'`,
  ];
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Puzzle preview</title>
    <link rel="stylesheet" href="${stylesheet}">
  </head>
  <body>
    <p id="notice" role="status">Drawing…</p>
    <main id="puzzle" hidden>
      <h1 id="title"></h1>
      <p id="summary"></p>
      <div class="controls">
        <label id="candidates-label"><input id="candidates" type="checkbox">Candidates</label>
        <label id="true-candidates-label">
          <input id="true-candidates" type="checkbox">True candidates
        </label>
        <label><input id="solution" type="checkbox"><span id="solution-name"></span></label>
        <label id="steps-label"><input id="steps" type="checkbox">Steps</label>
        <label id="stall-label"><input id="stall" type="checkbox">Where it gets stuck</label>
        <button id="hint" type="button" class="quiet"></button>
        <button id="end-hint" type="button" class="quiet">Close the hint</button>
      </div>
      <div id="stepper" class="controls">
        <button id="previous" type="button">Previous</button>
        <button id="next" type="button">Next</button>
        <input id="step" type="range" min="0" aria-label="Step">
        <span id="step-number"></span>
      </div>
      <div id="aim" class="controls">
        <label>Steps up to
          <select id="band">
            <option>easy</option>
            <option>medium</option>
            <option>hard</option>
            <option>expert</option>
            <option>extreme</option>
          </select>
        </label>
        <button id="suggest" type="button">Suggest a clue</button>
        <p id="stall-text" aria-live="polite"></p>
      </div>
      <ul id="suggestions" aria-label="Suggestions" aria-live="polite"></ul>
      <div id="tools">
        <div class="controls">
          <select id="kind" aria-label="Constraint" aria-describedby="help"></select>
          <input id="numbers" type="text" aria-label="Numbers" aria-describedby="help">
          <button id="add" type="button">Add</button>
          <button id="cancel" type="button" class="quiet">Cancel</button>
          <button id="new-group" type="button" class="quiet" title="Start another group of cells (|)">New group</button>
        </div>
        <p id="help"></p>
      </div>
      <div id="stage">
        <div id="board" tabindex="0" role="application" aria-label="Grid" aria-describedby="selection"></div>
        <aside>
          <div id="pad" class="controls" role="group" aria-label="Digits"></div>
          <p id="refusal" role="alert"></p>
          <p id="step-text" aria-live="polite"></p>
          <div id="path">
            <div id="bars" role="img"></div>
            <p id="key"></p>
            <p id="path-words"></p>
          </div>
          <p id="undecided"></p>
          <ul id="constraints" class="controls" aria-label="Constraints"></ul>
          <p id="selection" aria-live="polite"></p>
          <p id="no-spoilers">Spoilers are off in the settings.</p>
        </aside>
      </div>
    </main>
    <script nonce="${nonce}" src="${script}"></script>
  </body>
</html>`;
}
