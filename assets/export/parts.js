// Pieces that all panels are made of. Text enters the page only as text nodes.

const byId = id => document.getElementById(id);

function fillElement(element, classes, children) {
  if (classes) element.setAttribute('class', classes);
  for (const child of children.flat(Infinity)) {
    if (child instanceof Node || typeof child === 'string') element.append(child);
    else if (child)
      for (const [name, value] of Object.entries(child)) {
        if (typeof value === 'function') element[name] = value;
        else if (value !== undefined) element.setAttribute(name, value);
      }
  }
  return element;
}

/** `children` are nodes, texts, lists of them, and objects of attributes and handlers. */
const make = (tag, classes, ...children) => fillElement(document.createElement(tag), classes, children);
const makeShape = (tag, classes, ...children) =>
  fillElement(document.createElementNS('http://www.w3.org/2000/svg', tag), classes, children);

/** Gives the element one of the theme's colours as its --tint. */
function tint(element, role) {
  element.style.setProperty('--tint', `var(--${role})`);
  return element;
}

const badge = (text, role) => tint(make('span', 'badge', text), role);
const linkTo = place => '#' + new URLSearchParams(Object.entries(place).filter(([, value]) => value));
const linkToLine = (step, line) => linkTo({ step: String(step), view: line && 'ir', line });

function keyButton(label, key, tip, pressed) {
  return make('button', '', label, { 'data-key': key, title: `${tip} (${key.toUpperCase()})`, 'aria-pressed': pressed });
}

/** A view with nothing to show. */
const emptyView = (title, detail, ...actions) =>
  ({ body: make('div', 'empty', make('strong', '', title), detail && make('p', '', detail), actions) });

const formatCount = (count, noun) =>
  count.toLocaleString('en') + (noun ? ` ${noun}${count === 1 ? '' : 's'}` : '');

function formatScaled(amount, units) {
  let unit = 0;
  for (; amount >= 999.5 && unit + 1 < units.length; ++unit) amount /= 1000;
  return amount.toFixed(unit && amount < 99.95 ? 1 : 0) + units[unit];
}
const formatBytes = bytes => formatScaled(bytes, [' B', ' kB', ' MB', ' GB']);
const formatSeconds = seconds => formatScaled(seconds * 1e6, [' µs', ' ms', ' s']);

/** A list that makes only the rows near the view, unless it is short enough to make them all. */
class LazyList {
  static BLOCK = 100;
  static MOST_MADE_AT_ONCE = 1500;

  constructor(scroller, count, rowHeight, makeRow) {
    Object.assign(this, { scroller, count, makeRow, element: make('div', 'list'), blocks: [] });
    this.observer = new IntersectionObserver(entries => {
      for (const { target, isIntersecting } of entries) {
        if (!target.isConnected) this.observer.disconnect();
        else if (isIntersecting) this.fill(target);
        else this.vacate(target);
      }
    }, { root: scroller, rootMargin: '2000px 0px' });
    for (let first = 0; first < count; first += LazyList.BLOCK) {
      const block = Object.assign(this.element.appendChild(make('div')), { first });
      this.blocks.push(block);
      block.style.height = `${Math.min(LazyList.BLOCK, count - first) * rowHeight}px`;
      if (count <= LazyList.MOST_MADE_AT_ONCE || !first) this.fill(block);
      if (count > LazyList.MOST_MADE_AT_ONCE) this.observer.observe(block);
    }
  }

  fill(block) {
    if (block.firstChild) return;
    for (let row = block.first; row < Math.min(block.first + LazyList.BLOCK, this.count); ++row)
      block.append(this.makeRow(row));
    block.style.height = '';
  }

  vacate(block) {
    if (!block.firstChild || block.contains(document.activeElement) || getSelection().containsNode(block, true)) return;
    block.style.height = `${block.getBoundingClientRect().height}px`;
    block.replaceChildren();
  }

  row(index) {
    const position = Math.floor(index / LazyList.BLOCK);
    // Its neighbours too, since they would move it when they take their true heights.
    this.blocks.slice(Math.max(0, position - 1), position + 2).forEach(block => this.fill(block));
    return this.blocks[position]?.children[index % LazyList.BLOCK];
  }

  reveal(index, block = 'center') {
    const row = this.row(index);
    row?.scrollIntoView({ block, inline: 'nearest' });
    return row;
  }

  firstInView() {
    const top = this.scroller.getBoundingClientRect().top + 1;
    const isAbove = element => element.getBoundingClientRect().bottom <= top;
    const block = this.blocks[countWhile(this.blocks, isAbove)];
    return block ? block.first + countWhile(block.children, isAbove) : 0;
  }
}

/** Moves `name` among the classes of what `container` holds to `element`. */
function moveClass(container, name, element) {
  container.querySelector(`.${name}`)?.classList.remove(name);
  element?.classList.add(name);
}
