import { eventually, hurry } from "../../common/test/user";
import cases from "../../typing.json";
import { scenario } from "./harness";

scenario("keys go to their cells, however fast they come", async (visit) => {
  for (const [index, { name, language, text, keys, result }] of cases.entries()) {
    const buffer = Buffer.from(text.join("\n").replace("$", ""));
    const file = { name: `${index}.${language}`, mimeType: "text/plain", buffer };
    await visit.page.locator("#file").setInputFiles(file);
    await eventually(() => visit.page.locator("#name").inputValue(), String(index));
    const line = text.findIndex((one) => one.includes("$"));
    await visit.moveCursor(line, text[line]?.indexOf("$") ?? 0);
    await hurry(visit.page, keys);
    await eventually(async () => [name, await visit.lines()], [name, result]);
  }
});
