import type { AdoptedServer, AdoptionReport, UndoReport } from '@toolclad/adopt';
import { escapeInvisible } from '@toolclad/contract/internal';
import { listing, renderTable } from '../terminal.ts';

export function renderAdoption(report: AdoptionReport): string {
  const { file, project, servers, left, store, notes } = report;
  const rows = servers.map(({ status, name, tools, prefix, policy }) => [
    status,
    name,
    status === 'pending' ? '' : `${tools} ${tools === 1 ? 'tool' : 'tools'}${prefix ? `, as ${prefix}*` : ''}`,
    policy,
  ]);
  return [
    paragraph(servers.length > 0 ? `From ${file}, in the project ${project}:` : `Nothing was adopted from ${file}.`),
    renderTable(rows),
    listing(
      'These have not listed their tools. See to that, and run this again:',
      servers.flatMap(({ name, reason }) => (reason ? `${name}: ${reason}` : [])),
    ),
    listing(
      "Left in the client's file:",
      left.map(
        ({ name, reason, holds_secret }) => `${name}: ${reason}${holds_secret ? ' (a secret remains there)' : ''}`,
      ),
    ),
    listing(
      'These may write:',
      servers.flatMap(({ name, writes }) => (writes.length > 0 ? `${name}: ${writes.join(', ')}` : [])),
    ),
    listing('Also:', [
      ...(store ? [`The secrets are in the store ${store}.`] : []),
      ...(servers.some(({ status }) => status === 'adopted')
        ? [
            'Review the policies. What a server calls read-only is permitted, and the rest needs approval.',
            'Review labels, sends and sends_nothing in symbiont.toml. They say whose results are private or untrusted, and which tools can reach a stranger. Once an agent has seen both kinds, those tools need approval.',
          ]
        : []),
      ...notes,
    ]),
    renderEntry(report),
    renderReach(report),
  ]
    .filter((block) => block !== '')
    .join('\n\n');
}

function renderEntry({ file, entry, backup }: AdoptionReport): string {
  if (!entry) return '';
  if (entry.current && !backup) return paragraph(`${file} starts symbi already.`);
  const instead = entry.replaces.length > 0 ? `, in place of ${entry.replaces.join(', ')}` : '';
  const title = backup
    ? `${file} now has this${instead}. Restart the client. --undo puts the file back.`
    : `Run this again with --write to put this in ${file}${instead}. Until then, that file is as it was, secrets included.`;
  return `${paragraph(title)}\n\n${paragraph(...entry.text.split('\n'))}`;
}

function renderReach({ servers, limits_hosts: limitsHosts }: AdoptionReport): string {
  const named = (reach: AdoptedServer['reach']): string =>
    servers.flatMap((server) => (server.reach === reach ? server.name : [])).join(', ');
  const [unconfined, open] = [named('unconfined'), named('any host')];
  const narrowing = limitsHosts
    ? 'list its hosts, as in network = ["registry.npmjs.org", "api.example.com"], or set network = false.'
    : 'set network = false. A list of hosts takes user namespaces, and `symbi doctor` says how to get those.';
  const lines = [
    unconfined && `These run outside the sandbox, and may reach any host: ${unconfined}.`,
    unconfined &&
      'Narrow a container with its own flags, such as --network none. `symbi doctor` explains a missing sandbox.',
    open && `These may reach any host: ${open}.`,
    open && `To narrow that, under [mcp.servers.NAME] in symbiont.toml ${narrowing}`,
  ].filter((line) => line !== '');
  return servers.length > 0 && lines.length === 0 ? 'No adopted server has the whole network.' : paragraph(...lines);
}

export function renderUndoing({ file, exact, conflicts, backup }: UndoReport): string {
  return paragraph(
    exact ? `${file} is as it was.` : `${file} has its servers back, and keeps its later edits.`,
    ...(backup ? [`These were edited since, and stay so: ${conflicts.join(', ')}. The old text is in ${backup}.`] : []),
    'The project and its store are unchanged.',
  );
}

function paragraph(...lines: string[]): string {
  return lines.map(escapeInvisible).join('\n');
}
