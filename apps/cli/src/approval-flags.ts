import { Flags } from '@oclif/core';
import type { Relay } from '@toolclad/approval';
import type { ApprovalOptions } from '@toolclad/host/internal';
import { whileAsking } from './terminal.ts';

export const approvalFlags = {
  'approval-terminal': Flags.boolean({ description: 'Ask for approvals on the controlling terminal.' }),
  'approval-timeout': Flags.integer({
    description: 'No answer within this time is a denial. Default: timeout_seconds under [approval].',
    helpValue: 'SECONDS',
    min: 1,
    max: 86_400,
  }),
};

export function approvalFrom(flags: { 'approval-terminal': boolean; 'approval-timeout'?: number }): ApprovalOptions {
  return { relays: flags['approval-terminal'] ? [terminalRelay()] : [], timeoutSeconds: flags['approval-timeout'] };
}

function terminalRelay(): Relay {
  const relay = import('@toolclad/approval').then(({ TerminalRelay }) => new TerminalRelay());
  return { name: 'terminal', ask: (request, signal) => whileAsking(async () => (await relay).ask(request, signal)) };
}
