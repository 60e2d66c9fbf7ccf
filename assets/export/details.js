// The banners above a view, and the panels below it.

function banners(step, details) {
  const banner = (role, title, text) => tint(make('div', 'banner', make('strong', '', title), text), role);
  return [
    step.status !== 'ok' && banner('Error', step.index ? `${step.name} ${step.status}` : 'The input could not be loaded',
      details.failedOn && `in @${details.failedOn}`),
    details.notes.map(gap => banner('Accent', 'Not known', gap)),
    notesOn(step).filter(note => !note.line && note.text)
      .map(note => banner('Warning', note.adrift ? `Note from ${note.pass}` : 'Note', note.text))];
}

function proseBlock({ kind, depth, marker, spans }) {
  const block = make(['p', 'h3', 'pre'][kind], '', marker && make('span', 'marker', marker),
    spans.map(([style, text]) => style && kind !== 2 ? make(['', 'strong', 'code'][style], '', text) : text));
  block.style.marginLeft = `${depth * 1.5}em`;
  return block;
}

async function passPanel(step, details) {
  const { summary, blocks } = await pool.get(step.explanation);
  const before = stepAt(step.index - 1);
  const growth = key => (before?.[key] && before[key] !== step[key] ? `${formatCount(before[key])} → ` : '') + formatCount(step[key]);
  const facts = [step.seconds && ['Time', formatSeconds(step.seconds)], step.ops && ['Operations', growth('ops')],
    ['Lines', growth('lines')], ...details.statistics.map(({ name, value }) => [name, formatCount(value)])];
  return make('div', 'pass',
    make('div', 'prose', make('h2', '', summary || (step.index ? step.name : 'The input')), blocks.map(proseBlock),
      !step.index && [make('p', '', trace.source), trace.pipeline && make('pre', '', trace.pipeline)],
      details.options && make('pre', '', details.options),
      step.index && make('small', '', details.pass, details.nesting.length ? `, run on each ${details.nesting.at(-1)}` : '')),
    make('dl', '', facts.map(fact => fact && [make('dt', 'weak', fact[0]), make('dd', '', fact[1])])));
}

/** A list of what steps have, scrolled to those of `step`. */
function listAcrossSteps(step, items, makeContent) {
  const list = new LazyList(byId('panel'), items.length, 26, at => make('a', `row entry ${items[at].step === step.index ? 'here' : ''}`,
    { href: linkToLine(items[at].step, items[at].line) }, makeContent(items[at]),
    make('small', '', `step ${items[at].step}`, items[at].line ? `, line ${items[at].line}` : '')));
  const first = items.findIndex(item => item.step === step.index);
  return Object.assign(list.element, { enter: () => first >= 0 && list.reveal(first, 'nearest') });
}

async function diagnosticsPanel(step) {
  if (!trace.diagnosticCount) return emptyView('No step has reported anything').body;
  const roles = { error: 'Error', warning: 'Warning' };
  const place = ({ file, line, column }) => line ? `${file}:${line}:${column}: ` : '';
  return listAcrossSteps(step, await pool.get(trace.diagnostics), ({ severity, message, location, notes }) => [
    badge(severity, roles[severity] ?? 'Accent'),
    make('span', 'message', make('span', 'weak', place(location)), message,
      notes.map(note => make('div', 'weak', place(note.location), 'note: ', note.message)))]);
}

function outputPanel(step, { output }) {
  return output ? make('pre', 'output', output) : emptyView('This step printed nothing').body;
}

function notesPanel(step) {
  if (!trace.notes.length) return emptyView('There are no notes', 'They are written in passlens, before the export.').body;
  return listAcrossSteps(step, trace.notes, note => [
    badge(note.text ? 'note' : 'bookmark', 'Warning'),
    make('span', 'message', note.text, make('code', 'weak', note.op ?? note.pass)),
    note.adrift && badge('its place is not in this run', 'Warning')]);
}
