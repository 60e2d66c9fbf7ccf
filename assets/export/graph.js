// Draws the graphs that core/export/html/Pictures.cpp has laid out.

const GRAPH_KINDS = { cfg: 'Control flow', dataflow: 'Dataflow', calls: 'Calls' };
const NODE_ROLES = {
  entry: 'Accent', exit: 'Good', unreachable: 'Error', callee: 'Cpu', input: 'Accent', output: 'Good',
  transfer: 'BackEdge', executable: 'Accent', variant: 'Good',
};
const EDGE_ROLES = { plain: 'Edge', true: 'Good', false: 'Removed', call: 'Cpu', removed: 'Faint' };
const NODE_CHANGES = { added: ['Added', '+ added'], removed: ['Removed', '− removed'], modified: ['Modified', '~ modified'] };
const ROW = 19, PADDING = 10, BASELINE = 14;
/** A span for each token makes a large picture too slow to pan. */
const MOST_COLOURED_ROWS = 3000;

function drawEdge({ points, kind, back, label, labelAt }) {
  const [x, y] = points.at(-1);
  return tint(makeShape('g', back || kind === 'call' || kind === 'removed' ? 'arrow dashed' : 'arrow',
    makeShape('polyline', '', { points: points.join(' ') }), makeShape('path', '', { d: `M${x} ${y}l-4.5 -9h9z` }),
    labelAt && makeShape('text', '', { x: labelAt[0], y: labelAt[1] + BASELINE }, label)),
  back && kind !== 'removed' ? 'BackEdge' : EDGE_ROLES[kind]);
}

function drawNode(node, { roles, linkOf, showsChanges, coloured }) {
  const { width, height } = node;
  const [changeRole, changeWord] = showsChanges && NODE_CHANGES[node.change] || [];
  function drawRow(y, [text, line, device]) {
    const runs = coloured ? colouredRuns(text).map(([colour, run]) => colour ? makeShape('tspan', colour, run) : run) : plainText(text);
    const row = makeShape('text', '', { x: PADDING, y: y + BASELINE }, runs);
    return [device && tint(makeShape('rect', 'device', { x: 1, y, width: 4, height: ROW }), roles.get(device)),
      line === null ? row : makeShape('a', '', { href: linkOf(line), tabindex: -1 }, row)];
  }
  return tint(makeShape('g', `node ${changeRole ? node.change : ''}`, { transform: `translate(${node.x} ${node.y})` },
    makeShape('rect', 'paper', { width, height, rx: 6 }),
    makeShape('rect', 'head', { width, height: node.text.length ? ROW + PADDING : height, rx: 6 }),
    tint(makeShape('rect', 'frame', { width, height, rx: 6 }), changeRole ?? roles.get(node.device) ?? NODE_ROLES[node.kind] ?? 'Faint'),
    changeRole && tint(makeShape('text', 'change', { x: width, y: -5 }, changeWord), changeRole),
    drawRow(PADDING / 2, [node.title, node.line]),
    node.text.map((row, at) => drawRow(PADDING * 1.5 + (at + 1) * ROW, row))),
  roles.get(node.device) ?? NODE_ROLES[node.kind] ?? 'Faint');
}

function drawPicture(picture, linkOf, showsChanges) {
  const roles = new Map(picture.colours);
  const coloured = picture.nodes.reduce((sum, node) => sum + node.text.length + 1, 0) <= MOST_COLOURED_ROWS;
  return makeShape('g', '',
    picture.lanes.map(({ device, x, width }) => tint(makeShape('g', 'lane',
      makeShape('rect', '', { x: x + 2, y: -ROW, width: width - 4, height: picture.height + ROW, rx: 6 }),
      makeShape('text', '', { x: x + width / 2, y: 0 }, device ? `@${device}` : 'no device')), roles.get(device) ?? 'Faint')),
    picture.edges.filter(edge => showsChanges || edge.kind !== 'removed').map(drawEdge),
    picture.nodes.filter(node => showsChanges || node.change !== 'removed')
      .map(node => drawNode(node, { roles, linkOf, showsChanges, coloured })));
}

/** Pans and zooms `scene` within `canvas`. */
function makeCamera(canvas, scene, picture) {
  const MARGIN = 28, SMALLEST_LEGIBLE = 0.7;
  const camera = {
    x: 0, y: 0, zoom: 1,
    pan(right, down) {
      scene.setAttribute('transform', `translate(${camera.x += right} ${camera.y += down}) scale(${camera.zoom})`);
    },
    magnify(factor, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
      factor = Math.min(Math.max(factor, 0.005 / camera.zoom), 3 / camera.zoom);
      camera.zoom *= factor;
      camera.pan((x - camera.x) * (1 - factor), (y - camera.y) * (1 - factor));
    },
    /** Shows all of it, or its entry if that would take a zoom below `least`. */
    fit(least = SMALLEST_LEGIBLE) {
      const [width, height] = [canvas.clientWidth, canvas.clientHeight];
      const zoom = Math.max(least, Math.min(1, (width - MARGIN) / picture.width, (height - 2 * MARGIN) / picture.height));
      const [entry] = picture.nodes;
      const middle = picture.width * zoom <= width ? picture.width / 2 : entry.x + entry.width / 2;
      Object.assign(camera, { zoom, x: width / 2 - middle * zoom, y: Math.max(MARGIN, (height - picture.height * zoom) / 2) });
      camera.pan(0, 0);
    },
  };
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    const box = canvas.getBoundingClientRect();
    camera.magnify(Math.exp(-event.deltaY / 500), event.clientX - box.left, event.clientY - box.top);
  }, { passive: false });
  let last, travel = 0;
  canvas.onpointerdown = event => { last = event; travel = 0; };
  canvas.onpointermove = event => {
    if (!event.buttons || !last) return;
    const right = event.clientX - last.clientX, down = event.clientY - last.clientY;
    // Once it is a drag, it is no click on a row.
    if ((travel += Math.hypot(right, down)) > 4) canvas.setPointerCapture(event.pointerId);
    camera.pan(right, down);
    last = event;
  };
  canvas.ondragstart = () => false;
  return camera;
}

async function graphView(step, last) {
  if (step.graphs === undefined) return leftOutView();
  const graphs = await pool.get(step.graphs);
  if (!graphs.functions) return emptyView('Nothing to draw', 'This step has no function with a body.');
  const kinds = Object.keys(GRAPH_KINDS);
  const kind = kinds.includes(place.graph) ? place.graph : kinds[0];
  const choices = graphs[kind];
  const chosen = choices.find(choice => choice.symbol === place.symbol) ?? choices[0];
  const tools = [
    kinds.map(each => make('button', '', GRAPH_KINDS[each],
      { id: `kind-${each}`, title: 'G goes to the next kind', 'aria-pressed': each === kind, onclick: () => go({ graph: each }) })),
    kind !== 'calls' && make('select', '', { id: 'function', 'aria-label': 'Function', onchange: event => go({ symbol: event.target.value }) },
      choices.map(({ symbol }) => make('option', '', { value: symbol, selected: symbol === chosen.symbol ? '' : undefined }, `@${symbol}`))),
    make('span', 'weak grow', kind !== 'calls' && choices.length < graphs.functions
      ? [`${choices.length} of ${formatCount(graphs.functions, 'function')}`, { title: 'The page holds the main one, then those that the step changed' }]
      : formatCount(chosen.nodes, 'node'))];
  const keys = { g: () => go({ graph: kinds[(kinds.indexOf(kind) + 1) % kinds.length] }) };
  if (chosen.picture === undefined)
    return { tools, keys, ...emptyView('This graph is left out of the page',
      `It has over ${formatCount(trace.limits.nodes, 'node')} or ${formatCount(trace.limits.edges, 'edge')}. The window of passlens draws it.`) };
  if (!chosen.nodes) return { tools, keys, ...emptyView('Nothing to draw', 'This function has no graph of this kind.') };

  const picture = await pool.get(chosen.picture);
  const scene = drawPicture(picture, line => linkToLine(step.index, chosen.top + line + 1), step.changed);
  const canvas = makeShape('svg', 'graph', { role: 'img', 'aria-label': `${GRAPH_KINDS[kind]} of ${picture.name}` }, scene);
  const camera = makeCamera(canvas, scene, picture);
  const STRIDE = 90, FACTOR = 1.25;
  const subject = `${kind} ${chosen.symbol} ${Math.round(picture.width / 200)} ${Math.round(picture.height / 400)}`;
  return {
    tools: [tools, keyButton('−', '-', 'Zoom out'), keyButton('+', '+', 'Zoom in'), keyButton('Fit', 'f', 'Show all of it')],
    body: canvas,
    keys: {
      ...keys, f: () => camera.fit(0), '+': () => camera.magnify(FACTOR), '=': () => camera.magnify(FACTOR),
      '-': () => camera.magnify(1 / FACTOR), ArrowUp: () => camera.pan(0, STRIDE), ArrowDown: () => camera.pan(0, -STRIDE),
      'Shift+ArrowLeft': () => camera.pan(STRIDE, 0), 'Shift+ArrowRight': () => camera.pan(-STRIDE, 0),
    },
    leave: () => ({ subject, x: camera.x, y: camera.y, zoom: camera.zoom }),
    // A picture that is much like the last stays where it is.
    enter() { if (last.subject === subject) Object.assign(camera, last).pan(0, 0); else camera.fit(); },
  };
}
