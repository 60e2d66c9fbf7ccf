// The devices of a step, and why each op is on its own.

function deviceCard(step, device, role) {
  const lead = at => device.targets.length === 1 ? '' : at ? 'Else: ' : 'First: ';
  return tint(make('a', 'card', { href: linkToLine(step.index, device.line) },
    make('div', 'row', make('strong', 'grow', `@${device.name}`), device.default && badge('default', 'Accent')),
    make('small', '', device.state, device.line && ` on line ${formatCount(device.line)}`),
    device.targets.map((target, at) => make('p', 'weak', lead(at), target))), role);
}

async function devicesView(step) {
  if (step.devices === undefined) return leftOutView();
  const report = await pool.get(step.devices);
  if (!report.devices.length)
    return emptyView('No devices at this step', 'Devices are requested by hal.device.targets, and then become globals.');
  const roles = new Map(report.colours);
  const deviceBadge = (name, otherwise) => badge(name ? `@${name}` : otherwise, roles.get(name) ?? 'Weak');
  const ends = ({ from, to, fromHost, toHost }) =>
    [deviceBadge(from, fromHost ? 'the host' : '?'), '→', deviceBadge(to, toHost ? 'the host' : '?')];
  const row = (line, name, symbol, ...rest) => make('div', 'row entry',
    make('a', 'place', { href: linkToLine(step.index, line), title: 'Show it in the IR' }, line && String(line)),
    make('code', 'name', make('span', 'op', name), symbol && make('span', 'symbol', ` @${symbol}`)), rest);
  const section = (title, items, makeRow) => items.length && [
    make('h2', '', title, make('small', '', formatCount(items.length))),
    new LazyList(byId('view'), items.length, 26, at => makeRow(items[at])).element];

  const reasons = op => make('span', 'weak reasons', op.reasonInferred && make('i', '', 'inferred: '), op.reason.map((text, at) => {
    const line = op.reasonLines[at];
    return [at ? '; ' : '', text, line && line !== op.line && [' (', make('a', '', { href: linkToLine(step.index, line) }, `line ${line}`), ')']];
  }));
  const routeSize = ({ bytes, count, unsized }) =>
    unsized === count ? 'size unknown' : (unsized ? 'over ' : '') + formatBytes(bytes);
  const unplaced = report.placements.filter(op => op.lacksDevice).length;
  return {
    tools: [make('span', 'weak grow', [formatCount(report.devices.length, 'device'), formatCount(report.placements.length, 'op'),
      formatCount(report.transfers.length, 'transfer')].join(', ')), unplaced && badge(`${formatCount(unplaced)} without a device`, 'Warning')],
    body: make('div', 'devices',
      make('div', 'cards', report.devices.map(device => deviceCard(step, device, roles.get(device.name)))),
      report.defaultReason && make('p', 'weak',
        report.devices.some(device => device.default) ? 'Why the default: ' : 'No default: ', report.defaultReason, '.'),
      step.changed && section('Changed by this step', report.changes, text => make('p', '', text)),
      section('Between devices', report.routes, route => make('div', 'row entry', ends(report.transfers[route.first]),
        make('span', 'weak', `${formatCount(route.count, 'transfer')}, ${routeSize(route)}`), route.waste && badge(route.waste, 'Warning'))),
      section('Arguments and results', report.boundaries, each =>
        row(each.line, `${each.kind} ${each.index}`, each.function, deviceBadge(each.device, '?'))),
      section('Transfers', report.transfers, each => row(each.line, each.op, '', ends(each),
        make('span', 'weak', each.bytes === null ? 'size unknown' : formatBytes(each.bytes)), each.waste && badge(each.waste, 'Warning'))),
      section('Operations', report.placements, op => row(op.line, op.op, op.symbol,
        op.lacksDevice ? badge('no device', 'Warning') : deviceBadge(op.device, 'several'),
        op.derived.length && badge(`the rules give @${op.derived.join(', @')}`, 'Warning'), reasons(op)))),
  };
}
