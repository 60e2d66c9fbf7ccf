// Reads what core/export/html has stored in the page.

const trace = JSON.parse(document.getElementById('index').textContent);

const pool = (() => {
  const KEPT_CHUNKS = 256;
  const chunks = [...document.querySelectorAll('script[data-first]')];
  const firsts = chunks.map(chunk => Number(chunk.dataset.first));
  const unpacked = new Map();

  async function unpack(chunk) {
    if (chunk.type === 'application/json') return JSON.parse(chunk.textContent);
    const text = atob(chunk.textContent);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; ++at) bytes[at] = text.charCodeAt(at);
    return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream('deflate'))).json();
  }

  function load(position) {
    const values = unpacked.get(position) ?? unpack(chunks[position]);
    // A map keeps its order, so the first is the one that was used longest ago.
    unpacked.delete(position);
    unpacked.set(position, values);
    if (unpacked.size > KEPT_CHUNKS) unpacked.delete(unpacked.keys().next().value);
    return values;
  }

  /** The values with these numbers. Each chunk is unpacked once. */
  async function getAll(numbers) {
    const positions = numbers.map(number => countWhile(firsts, first => first <= number) - 1);
    const loaded = new Map();
    await Promise.all([...new Set(positions)].map(async at => loaded.set(at, await load(at))));
    return numbers.map((number, at) => loaded.get(positions[at])[number - firsts[positions[at]]]);
  }

  return { getAll, get: async number => (await getAll([number]))[0] };
})();

/** The length of the start of `list` for which `test` holds. It must hold for no later item. */
function countWhile(list, test) {
  let low = 0;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (test(list[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

async function readLines(text) {
  const runs = await pool.get(text);
  const pieces = [];
  for (let at = 0; at < runs.length; at += 2)
    for (let offset = 0; offset < runs[at + 1]; ++offset) pieces.push(runs[at] + offset);
  return (await pool.getAll(pieces)).flatMap(piece => piece.split('\n'));
}

const stepAt = index => trace.steps[index - trace.steps[0].index];

const notesByStep = new Map();
for (const note of trace.notes) notesByStep.set(note.step, [...notesByStep.get(note.step) ?? [], note]);
const notesOn = step => notesByStep.get(step.index) ?? [];

async function diagnosticsOf(step) {
  return trace.diagnosticCount ? (await pool.get(trace.diagnostics)).filter(each => each.step === step.index) : [];
}
