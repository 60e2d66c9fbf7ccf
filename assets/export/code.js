// The IR and the diff. Colours, rows and changed tokens come from core/export/html/Code.cpp.

const COLOURS = ['op', 'value', 'type', 'symbol', 'block', 'number', 'string', 'attribute', 'word', 'comment', ''];
const COLOUR_MARKS = /([\u0080-\u009f])/g;
const LINE_HEIGHT = 20;

const plainText = line => line.replace(COLOUR_MARKS, '');

/** Pairs of a colour and a text. */
function colouredRuns(line) {
  const parts = line.split(COLOUR_MARKS);
  const runs = [['', parts[0]]];
  for (let at = 1; at < parts.length; at += 2) runs.push([COLOURS[parts[at].charCodeAt(0) - 0x80], parts[at + 1]]);
  return runs;
}

/** `spans` are the lengths of plain and of marked text, in turn. */
function codeElement(line, spans = []) {
  const code = make('code');
  let next = 0, left = spans[0] ?? Infinity, into = code;
  for (let [colour, text] of colouredRuns(line))
    while (text) {
      while (!left) {
        left = spans[++next] ?? Infinity;
        into = next % 2 ? code.appendChild(make('mark')) : code;
      }
      const part = text.slice(0, left);
      into.append(colour ? make('span', colour, part) : part);
      text = text.slice(part.length);
      left -= part.length;
    }
  code.style.setProperty('--indent', Math.min(line.search(/[^ ]|$/), 24));
  return code;
}

/** By line from 1: what to show under it. */
async function remarksOn(step) {
  const remarks = new Map();
  const add = (line, remark) => line && remarks.set(line, [...remarks.get(line) ?? [], remark]);
  for (const { line, severity, message } of await diagnosticsOf(step)) add(line, [severity, message]);
  for (const { line, text } of notesOn(step)) add(line, [text ? 'note' : 'bookmark', text]);
  return remarks;
}

function remarkElements(remarks = []) {
  const roles = { error: 'Error', warning: 'Warning', note: 'Warning', bookmark: 'Warning' };
  return remarks.map(([kind, text]) => tint(make('div', 'remark', make('b', '', kind), text), roles[kind] ?? 'Accent'));
}

/** `step` is absent for text that the page has no step for. */
function lineNumber(step, line) {
  return make('a', 'line-number', { href: step && linkToLine(step.index, line), tabindex: -1, 'data-text': line });
}

const leftOutView = () => emptyView('This step is left out of the page',
  `It or the step before has over ${formatCount(trace.limits.lines, 'line')}, which is more than a browser can scroll.`);

const wrapButton = () => keyButton('Wrap', 'w', 'Wrap long lines', settings.wrap);

/** The line across from `line` of one side of a diff, or the next one if that is blank. */
function lineAcross(runs, side, line) {
  let across = 0;
  for (const run of runs) {
    const passed = run[side] ? Math.min(line, run[2]) : run[2];
    if (run[1 - side]) across += passed;
    if (passed < run[2]) break;
    if (run[side]) line -= passed;
  }
  return across;
}

/** Where a line of one step is in another, by the diffs between them if those are few. */
async function followLine(line, from, to) {
  const MOST_DIFFS = 8;
  const between = trace.steps.filter(({ index, diff }) =>
    diff !== undefined && index > Math.min(from, to) && index <= Math.max(from, to));
  if (between.length > MOST_DIFFS) return 0;
  const diffs = await pool.getAll((from < to ? between : between.reverse()).map(step => step.diff));
  return diffs.reduce((at, diff) => lineAcross(diff.rows, from < to ? 0 : 1, at), line);
}

async function irView(step, last) {
  if (step.text === undefined) return leftOutView();
  const [lines, remarks] = await Promise.all([readLines(step.text), remarksOn(step)]);
  const top = last.top ? await followLine(last.top, last.step, step.index) : 0;
  let current = place.line - 1;
  const list = new LazyList(byId('view'), lines.length, LINE_HEIGHT, line =>
    make('div', line === current ? 'line current' : 'line', lineNumber(step, line + 1),
      make('div', 'text', codeElement(lines[line]), remarkElements(remarks.get(line + 1)))));
  list.element.classList.add('code');
  const goTo = line => moveClass(list.element, 'current', list.reveal(current = line));

  const found = make('span', 'weak', { role: 'status' });
  function find(direction) {
    const wanted = field.value.toLowerCase();
    const hits = [];
    if (wanted) lines.forEach((line, at) => plainText(line).toLowerCase().includes(wanted) && hits.push(at));
    const from = countWhile(hits, line => direction > 0 ? line <= current : line < current);
    const hit = (from - (direction < 0) + hits.length) % hits.length;
    found.textContent = !wanted ? '' : hits.length ? `${hit + 1} of ${formatCount(hits.length, 'line')}` : 'Not found';
    if (hits.length) goTo(hits[hit]);
  }
  const field = make('input', '', {
    type: 'search', placeholder: 'Find in this step', 'aria-label': 'Find in this step', title: 'Find in this step (/)',
    id: 'find', value: settings.sought, oninput() { settings.sought = field.value; find(0); },
    onkeydown(event) { if (event.key === 'Enter') find(event.shiftKey ? -1 : 1); },
  });

  return {
    tools: [make('span', 'weak grow', formatCount(lines.length, 'line'), step.ops ? `, ${formatCount(step.ops, 'op')}` : ''),
      found, field, wrapButton()],
    body: list.element,
    leave: () => ({ step: step.index, top: list.firstInView() }),
    enter() {
      if (current >= 0) goTo(current);
      else list.reveal(Math.min(top, lines.length - 1), 'start');
    },
  };
}

const CHANGES = ['blank', 'same', 'moved', 'modified', 'removed', 'added'];
const SIGNS = { moved: ['←', '→'], modified: ['~', '~'], removed: ['−'], added: [, '+'] };

/** For each side, each row's line and change. */
function expandRows(runs) {
  const count = runs.reduce((sum, run) => sum + run[2], 0);
  return [0, 1].map(side => {
    const lines = new Int32Array(count), changes = new Uint8Array(count);
    let row = 0, line = 0;
    for (const run of runs)
      for (const end = row + run[2]; row < end; ++row) {
        changes[row] = run[side];
        lines[row] = run[side] ? line++ : -1;
      }
    return { lines, changes };
  });
}

/** What to list: rows, the sides of a changed row if `unified`, and folds that end before `end`. */
function arrangeDiff(diff, sides, unified, isOpen) {
  const items = [];
  let row = 0, change = 0;
  function addRows(end) {
    while (row < end) {
      const [begin, last] = diff.changes[change] ?? [];
      if (!unified || row !== begin) {
        items.push({ row: row++ });
        continue;
      }
      for (const side of [0, 1])
        for (let each = begin; each < last; ++each) if (sides[side].changes[each]) items.push({ row: each, side, begin });
      row = last;
      ++change;
    }
  }
  const total = sides[0].lines.length;
  for (const [begin, end] of [...diff.hunks, [total, total]]) {
    if (begin - row > 1 && !isOpen(row, begin)) {
      items.push({ row, end: begin });
      row = begin;
    }
    addRows(end);
  }
  return items;
}

function overviewStrip(diff, sides, goTo) {
  const SLOTS = 400;
  const slots = new Map();
  diff.changes.forEach(([begin, end], change) => {
    const [top, bottom] = [begin, end].map(row => Math.floor(row / sides[0].lines.length * SLOTS));
    const slot = slots.get(top) ?? { change, kind: Math.max(sides[0].changes[begin], sides[1].changes[begin]) };
    slots.set(top, { ...slot, bottom });
  });
  return make('div', 'overview', { 'aria-hidden': true }, [...slots].map(([top, { change, kind, bottom }]) => {
    const mark = make('div', CHANGES[kind], { onclick: () => goTo(change) });
    Object.assign(mark.style, { top: `${top / SLOTS * 100}%`, height: `${(bottom - top) / SLOTS * 100}%` });
    return mark;
  }));
}

async function diffView(step) {
  const next = keyButton('Next change', ']', 'Next step that changed the IR');
  if (!step.changed)
    return step.index ? emptyView('This step changed nothing', '', next)
      : emptyView('This is the input', 'There is no step before it to compare with.', next);
  if (step.diff === undefined) return leftOutView();
  const [diff, before, after, remarks] = await Promise.all(
    [pool.get(step.diff), readLines(step.before), readLines(step.text), remarksOn(step)]);
  if (!diff.changes.length)
    return emptyView('No op changed', 'The text differs only in names, aliases or locations.', next);
  const sides = expandRows(diff.rows);
  const marks = diff.marks.map(list => new Map(list.map(([line, ...mark]) => [line, mark])));
  const steps = [stepAt(step.index - 1), step];

  function cell(row, side) {
    const line = sides[side].lines[row], change = CHANGES[sides[side].changes[row]];
    const classes = `line ${side ? 'after' : 'before'} ${change}`;
    if (line < 0) return make('div', classes);
    const [spans, text = (side ? after : before)[line]] = marks[side].get(line) ?? [];
    const sign = settings.unified && change === 'modified' ? '−+'[side] : SIGNS[change]?.[side];
    return make('div', classes, lineNumber(steps[side], line + 1),
      make('span', 'sign', { 'data-text': sign ?? '', title: sign && change }),
      make('div', 'text', codeElement(text, spans), side ? remarkElements(remarks.get(line + 1)) : []));
  }

  const opened = new Set();
  const remarked = [...remarks.keys()].map(line => sides[1].lines.indexOf(line - 1));
  const isOpen = (begin, end) => settings.unfolded || opened.has(begin) || remarked.some(row => begin <= row && row < end);
  const body = make('div', 'diff', {
    // A selection stays on the side where it began.
    onpointerdown(event) { body.dataset.selects = event.target.closest('.before') ? 'before' : 'after'; },
  });
  let items, list, current = -1;
  function makeRow(index) {
    const { row, side, end } = items[index];
    if (end)
      return make('button', 'fold', `↕  ${formatCount(end - row, 'unchanged line')}`, {
        onclick() {
          const top = list.firstInView();
          opened.add(row);
          arrange();
          list.reveal(top, 'start');
          byId('view').focus();
        },
      });
    return settings.unified ? cell(row, side ?? Number(sides[1].lines[row] >= 0)) : make('div', 'pair', cell(row, 0), cell(row, 1));
  }
  function arrange() {
    items = arrangeDiff(diff, sides, settings.unified, isOpen);
    list = new LazyList(byId('view'), items.length, LINE_HEIGHT, makeRow);
    list.element.classList.add('code');
    body.replaceChildren(list.element);
  }
  arrange();

  const counter = make('span', 'weak', { role: 'status' }, formatCount(diff.changes.length, 'change'));
  const itemOf = change => countWhile(items, item => (item.begin ?? item.row) < diff.changes[change][0]);
  function goTo(change) {
    current = (change + diff.changes.length) % diff.changes.length;
    counter.textContent = `${current + 1} of ${formatCount(diff.changes.length, 'change')}`;
    moveClass(body, 'current', list.reveal(itemOf(current)));
  }
  const roles = { added: 'Added', removed: 'Removed', modified: 'Modified', moved: 'Moved' };
  return {
    tools: [
      Object.entries(roles).map(([kind, role]) => diff.counts[kind] && badge(`${formatCount(diff.counts[kind])} ${kind}`, role)),
      make('span', 'weak grow', { title: diff.summary }, diff.summary), counter,
      keyButton('↑', 'p', 'Previous change'), keyButton('↓', 'n', 'Next change'),
      keyButton('All lines', 'a', 'Show the unchanged lines too', settings.unfolded),
      keyButton('Unified', 'u', 'One column', settings.unified), settings.unified && wrapButton()],
    body,
    overlay: overviewStrip(diff, sides, goTo),
    keys: { n: () => goTo(current + 1), p: () => goTo(Math.max(current, 0) - 1) },
    enter() { if (settings.unfolded) list.reveal(itemOf(0)); },
  };
}
