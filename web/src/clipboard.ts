// Tables copied from Word or a spreadsheet.

const BLOCKS = "p, div, li, br, h1, h2, h3, h4, h5, h6";

function oneLine(node: Node): string {
  return (node.textContent ?? "").replace(/\s+/g, " ").trim();
}

function lines(node: Node): string {
  if (node instanceof HTMLTableElement) {
    const rows = [...node.rows].map((row) => [...row.cells].map(oneLine).join("\t"));
    return `\n${rows.join("\n")}\n`;
  }
  if (node instanceof Text) return node.data.replace(/\s+/g, " ");
  const inner = [...node.childNodes].map(lines).join("");
  return node instanceof Element && node.matches(BLOCKS) ? `${inner}\n` : inner;
}

/**
 * Copied HTML as text with a row on each line and tabs between the cells, or nothing if it holds no table. The plain
 * text that comes with it breaks a row wherever a cell has two lines.
 */
export function tableText(html: string): string | undefined {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  if (body.querySelectorAll("td, th").length < 2) return undefined;
  for (const unseen of body.querySelectorAll("style, script")) unseen.remove();
  for (const block of body.querySelectorAll(`table :is(${BLOCKS})`)) block.after(" ");
  const text = lines(body).replace(/ *\n */g, "\n");
  return `${text.replace(/\n{3,}/g, "\n\n").replace(/^\n+|\n+$/g, "")}\n`;
}
