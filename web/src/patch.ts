// Brings a document up to date by its differences, so that the browser lays out again only what has changed.

function haveSameTag(a: Node, b: Node): boolean {
  return a.cloneNode().isEqualNode(b.cloneNode());
}

/** Makes the children of `shown` equal to those of `wanted`, which it uses up. */
export function patch(shown: Node, wanted: Node): void {
  let [old, fresh] = [[...shown.childNodes], [...wanted.childNodes]];
  const shortest = Math.min(old.length, fresh.length);
  const agree = (at: number) => old.at(at)?.isEqualNode(fresh.at(at) ?? null);
  let [head, tail] = [0, 0];
  while (head < shortest && agree(head)) head++;
  while (head + tail < shortest && agree(-1 - tail)) tail++;
  const after = old[old.length - tail] ?? null;
  [old, fresh] = [old.slice(head, old.length - tail), fresh.slice(head, fresh.length - tail)];

  for (const [at, node] of fresh.entries()) {
    const twin = old[at];
    if (!twin) shown.insertBefore(node, after);
    else if (!haveSameTag(twin, node)) twin.replaceWith(node);
    else patch(twin, node);
  }
  for (const node of old.slice(fresh.length)) node.remove();
}
