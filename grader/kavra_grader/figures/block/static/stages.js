// A stage has an `id` that it keeps when the norm moves, a `name` and an `about` among the words,
// a line of `code`, and the `shapes` inside it, each under a word.

function inside(sublayer, { tokens, width, heads, hidden, source_tokens: sources }) {
  if (sublayer === "feed-forward") return { widened: [tokens, hidden] };
  const isCross = sublayer === "cross-attention";
  const keys = isCross ? sources : tokens;
  return {
    ...(isCross && { source: [sources, width] }),
    queries: [heads, tokens, width / heads],
    keys: [heads, keys, width / heads],
    weights: [heads, tokens, keys],
  };
}

/** Groups the stages. A group that is `bypassed` has the residual path around it. */
export function runsOf(settings, order) {
  const rows = [settings.tokens, settings.width];
  const stage = (id, name, code, more = {}, about = name) => {
    return { id, name, code, about: `about-${about}`, shapes: { ...more, result: rows } };
  };
  const isPre = order === "pre";
  const middle = settings.sublayers.flatMap((name, at) => {
    const inputs = [isPre ? "h" : "x", ...(name === "cross-attention" ? ["enc"] : [])];
    const call = `h = ${name.replaceAll("-", "_")}(${inputs.join(", ")})`;
    const sublayer = stage(`sublayer-${at}`, name, call, inside(name, settings));
    sublayer.isSublayer = true;
    const add = stage(`add-${at}`, "add", "x = x + h");
    const norm = stage(`norm-${at}`, "norm", `${isPre ? "h" : "x"} = layer_norm(x)`, {}, order);
    return isPre
      ? [{ bypassed: true, stages: [norm, sublayer, add] }]
      : [{ bypassed: true, stages: [sublayer, add] }, { stages: [norm] }];
  });
  const end = (name, code) => ({ ...stage(name, name, code), shapes: { [name]: rows } });
  return [{ stages: [end("input", "x")] }, ...middle, { stages: [end("output", "return x")] }];
}
