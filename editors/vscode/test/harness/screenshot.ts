import assert from "node:assert/strict";
import type { Workbench } from "./workbench";

/** Saves the text and the preview, if `editors/test --screenshot` asked. */
export async function saveRequestedScreenshot(window: Workbench): Promise<void> {
  const path = process.env.PUZZLE_LS_SCREENSHOT;
  if (path) {
    const clip = await window.page.locator(".part.editor").boundingBox();
    assert.ok(clip);
    await window.page.screenshot({ path, clip, animations: "disabled" });
  }
}
