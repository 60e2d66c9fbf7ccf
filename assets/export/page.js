// The page's frame: the timeline, the tabs, the keys, and the place that the address names.

const VIEWS = {
  ir: { label: 'IR', key: '1', make: irView },
  diff: { label: 'Diff', key: '2', make: diffView },
  graph: { label: 'Graph', key: '3', make: graphView },
  devices: { label: 'Devices', key: '4', make: devicesView },
};
const PANELS = {
  pass: { label: 'Pass', key: '6', make: passPanel },
  diagnostics: { label: 'Diagnostics', key: '7', make: diagnosticsPanel, count: trace.diagnosticCount },
  output: { label: 'Output', key: '8', make: outputPanel },
  notes: { label: 'Notes', key: '9', make: notesPanel, count: trace.notes.length },
};
const KEY_HELP = [
  ['Right, Left', 'Next or previous step'], ['], [', 'Next or previous step that changed the IR'],
  ['I, E', 'First or last step'], ['J, Shift+J', 'Next or previous note'],
  ['S, H', 'Filter the passes; list only those that change something'], ['1 to 4', 'IR, diff, graph, devices'],
  ['6 to 9', 'Pass, diagnostics, output, notes'], ['N, P', 'Next or previous change in the diff'],
  ['U, A, W', 'Unified diff; all unchanged lines; wrap lines'], ['/', 'Find in this step; Enter goes on'],
  ['G, F, +, -', 'Next kind of graph; fit; zoom'], ['Up, Down, Shift+Left, Shift+Right', 'Scroll, or pan the graph'],
  ['L, T', 'Copy a link to this place; dark or light'],
];

/** What a link holds: step, view, line, graph and symbol. */
let place = {};
const settings = { unified: innerWidth < 900, unfolded: false, wrap: true, sought: '', changesOnly: false, panel: '' };
const shown = { view: {}, name: '', left: {}, renders: 0 };

const currentStep = () => stepAt(place.step);
/** Until the reader picks one, it is the diff for a pass that changed something. */
const currentView = () => place.view ?? (currentStep().changed ? 'diff' : 'ir');
const notify = text => { byId('notice').textContent = text; };

const timeline = {
  build() {
    const wanted = byId('filter').value.toLowerCase();
    this.items = [];
    let phase = '';
    for (const step of trace.steps) {
      const matters = step.changed || !step.index || step.status !== 'ok' || notesOn(step).length;
      if (!step.name.toLowerCase().includes(wanted) || (settings.changesOnly && !matters)) continue;
      if (step.phase && step.phase !== phase) this.items.push(step.phase);
      this.items.push(step);
      phase = step.phase;
    }
    this.list = new LazyList(byId('timeline'), this.items.length, 24, at => this.makeRow(this.items[at]));
    byId('timeline').replaceChildren(this.items.length ? this.list.element : emptyView('No pass has such a name').body);
    byId('hide-unchanged').setAttribute('aria-pressed', settings.changesOnly);
    this.follow();
  },

  makeRow(step) {
    if (typeof step === 'string') return make('div', 'phase', step);
    const state = step.status !== 'ok' ? 'failed' : step.changed || !step.index ? 'changed' : 'unchanged';
    return make('a', `step ${state} ${step.index === place.step ? 'current' : ''}`, {
      href: linkToLine(step.index), tabindex: -1, title: `${step.name}: ${state === 'failed' ? step.status : state}`,
      onclick(event) {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        go({ step: step.index }, 'pushState');
        byId('view').focus();
      },
    }, make('span', 'dot'), make('small', 'index', String(step.index)), make('span', 'grow', make('bdi', '', step.name)),
    notesOn(step).length && make('span', 'flag', { title: formatCount(notesOn(step).length, 'note') }),
    make('small', '', step.seconds ? formatSeconds(step.seconds) : ''),
    make('small', 'size', { title: formatCount(step.lines, 'line') }, formatScaled(step.lines, ['', 'k', 'M'])));
  },

  follow(block = 'nearest') {
    const at = this.items.indexOf(currentStep());
    moveClass(byId('timeline'), 'current', at >= 0 ? this.list.reveal(at, block) : null);
  },
};

function makeTabs(id, table) {
  byId(id).append(...Object.entries(table).map(([name, { label, key, count }]) =>
    make('button', '', { role: 'tab', 'data-key': key, 'data-name': name, title: `${label} (${key})` }, label,
      count && badge(formatCount(count), 'Weak'))));
}

function selectTab(id, name) {
  for (const tab of byId(id).children) tab.setAttribute('aria-selected', tab.dataset.name === name);
}

function showView(view, name) {
  shown.view.overlay?.remove();
  Object.assign(shown, { view, name });
  const { id, dataset } = document.activeElement;
  const hadFocus = byId('tools').contains(document.activeElement) || byId('view').contains(document.activeElement);
  byId('tools').replaceChildren(...make('div', '', view.tools).childNodes);
  byId('view').replaceChildren(view.body);
  byId('view').classList.toggle('wraps', settings.wrap || (name === 'diff' && !settings.unified));
  byId('view').scrollTo(0, 0);
  if (view.overlay) byId('view').after(view.overlay);
  view.enter?.();
  if (hadFocus)
    ([...byId('tools').children].find(tool => id ? tool.id === id : dataset.key && tool.dataset.key === dataset.key) ?? byId('view')).focus();
}

async function render() {
  const step = currentStep(), name = currentView(), ticket = ++shown.renders;
  shown.left[shown.name] = shown.view.leave?.();
  byId('view').setAttribute('aria-busy', true);
  byId('title').replaceChildren(make('span', 'weak', `Step ${step.index} `), step.name);
  selectTab('view-tabs', name);
  timeline.follow();
  try {
    const details = await pool.get(step.details);
    const failurePanel = details.output && step.status !== 'failed' ? 'output' : 'diagnostics';
    const panelName = settings.panel || (step.status === 'ok' ? 'pass' : failurePanel);
    const [view, panel] = await Promise.all([VIEWS[name].make(step, shown.left[name] ?? {}), PANELS[panelName].make(step, details)]);
    if (ticket !== shown.renders) return;
    byId('banners').replaceChildren(...make('div', '', banners(step, details)).childNodes);
    selectTab('panel-tabs', panelName);
    byId('panel').replaceChildren(panel);
    byId('panel').scrollTo(0, 0);
    panel.enter?.();
    showView(view, name);
  } catch (error) {
    showView(emptyView('This cannot be shown', `The file is damaged, or the browser is too old (${error.message}).`), name);
    reportError(error);
  }
  byId('view').setAttribute('aria-busy', false);
}

function go(change, how = 'replaceState') {
  // A line is one of the step that it was named with.
  place = { ...place, line: 'step' in change ? undefined : place.line, ...change };
  history[how](null, '', linkTo({ ...place, step: String(place.step) }));
  notify('');
  return render();
}

function followAddress() {
  const link = new URLSearchParams(location.hash.slice(1));
  const wanted = link.get('step');
  const named = wanted && (/^\d+$/.test(wanted) ? stepAt(Number(wanted)) : trace.steps.find(step => step.name === wanted));
  const step = named || trace.steps.find(each => each.status !== 'ok') || trace.steps[0];
  const line = Number(link.get('line')) || undefined;
  place = {
    step: step.index, line, view: Object.hasOwn(VIEWS, link.get('view')) ? link.get('view') : line && 'ir',
    graph: link.get('graph'), symbol: link.get('symbol'),
  };
  notify(wanted && !named ? `This page has no step ${wanted}` : '');
  return render();
}

function stepTo(direction, test = () => true) {
  for (let index = place.step + direction; stepAt(index); index += direction)
    if (test(stepAt(index))) return go({ step: index });
  notify(direction > 0 ? 'There is none after this' : 'There is none before this');
}

function goToNote(direction) {
  const order = note => direction * (note.step - place.step || (note.line ?? 0) - (place.line ?? 0));
  const notes = direction > 0 ? trace.notes : [...trace.notes].reverse();
  const note = notes.find(each => order(each) > 0) ?? notes[0];
  if (!note) return notify('There are no notes');
  go({ step: note.step, line: note.line ?? undefined, view: note.line ? 'ir' : place.view });
}

function toggle(setting) {
  settings[setting] = !settings[setting];
  render();
}

const setTheme = isLight => { document.documentElement.dataset.theme = isLight ? 'light' : 'dark'; };

const KEYS = {
  ArrowRight: () => stepTo(1), ArrowLeft: () => stepTo(-1),
  ']': () => stepTo(1, step => step.changed), '[': () => stepTo(-1, step => step.changed),
  i: () => go({ step: trace.steps[0].index }), e: () => go({ step: trace.steps.at(-1).index }),
  j: () => goToNote(1), 'Shift+j': () => goToNote(-1),
  u: () => toggle('unified'), a: () => toggle('unfolded'), w: () => toggle('wrap'),
  h() { settings.changesOnly = !settings.changesOnly; timeline.build(); },
  s: () => byId('filter').select(),
  async '/'() {
    if (currentView() !== 'ir') await go({ view: 'ir' });
    byId('find')?.focus();
    byId('find')?.select();
  },
  async l() {
    await go({});
    try {
      await navigator.clipboard.writeText(location.href);
      notify('Copied the link');
    } catch {
      notify('The link is in the address bar');
    }
  },
  t: () => setTheme(document.documentElement.dataset.theme !== 'light'),
  '?': () => byId('keys').showModal(),
};
for (const [view, { key }] of Object.entries(VIEWS)) KEYS[key] = () => go({ view });
for (const [panel, { key }] of Object.entries(PANELS)) KEYS[key] = () => { settings.panel = panel; render(); };

function press(key) {
  const action = shown.view.keys?.[key] ?? KEYS[key];
  action?.();
  return Boolean(action);
}

addEventListener('keydown', event => {
  // Some keyboards need AltGr, which counts as Ctrl and Alt, for the brackets.
  const isShortcut = (event.ctrlKey || event.altKey || event.metaKey) && !'[]'.includes(event.key);
  if (isShortcut || byId('keys').open) return;
  if (event.target.matches('input, select')) {
    const match = event.target.id === 'filter' && event.key === 'Enter' && timeline.items.find(item => item.name);
    if (match) go({ step: match.index });
    if (match || event.key === 'Escape') byId('view').focus();
    return;
  }
  const name = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (press((event.shiftKey && /^[a-z]/i.test(name) ? 'Shift+' : '') + name)) event.preventDefault();
});
addEventListener('click', event => {
  const control = event.target.closest('[data-key]');
  if (control) press(control.dataset.key);
});
addEventListener('hashchange', followAddress);
byId('filter').oninput = () => timeline.build();

for (const [id, property, sizeAt] of [['side-edge', '--side', event => event.clientX], ['bottom-edge', '--bottom', event => innerHeight - event.clientY]]) {
  const edge = byId(id);
  edge.onpointerdown = event => { edge.setPointerCapture(event.pointerId); event.preventDefault(); };
  edge.onpointermove = event => edge.hasPointerCapture(event.pointerId) && document.body.style.setProperty(property, `${sizeAt(event)}px`);
}

setTheme(matchMedia('(prefers-color-scheme: light)').matches);
byId('source').textContent = byId('source').title = trace.source;
byId('extent').textContent = (trace.steps.length === trace.stepCount ? formatCount(trace.stepCount, 'step')
  : `Steps ${trace.steps[0].index} to ${trace.steps.at(-1).index} of a longer run`) +
  `; ${formatCount(trace.steps.filter(step => step.changed).length)} changed the IR`;
byId('keys').append(make('h2', '', 'Keys'),
  make('dl', '', KEY_HELP.map(([keys, meaning]) => [make('dt', '', keys.split(', ').map(key => make('kbd', '', key))), make('dd', '', meaning)])),
  make('button', '', 'Close', { onclick: () => byId('keys').close() }));
makeTabs('view-tabs', VIEWS);
makeTabs('panel-tabs', PANELS);
place = { step: trace.steps[0].index };
timeline.build();
followAddress();
timeline.follow('center');
byId('view').focus();
