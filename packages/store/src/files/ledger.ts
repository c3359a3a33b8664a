import { MemoryMeter } from '@toolclad/contract/internal';
import { sharedHistories } from '../history/history.ts';
import type { History, HistoryOwner } from '../history/history.ts';
import type { Ledger } from '../ledger.ts';
import { Pauses } from '../pauses.ts';
import { HistoryFiles } from './history.ts';
import { fileStanding } from './standing.ts';
import { UnconfirmedFiles } from './unconfirmed.ts';

/** The ledgers of a process's runs that have no token. Allowances end with a run, and rates with the process. */
export function localLedgers(
  stateDir: string,
  shared: Pick<Ledger, 'unconfirmed' | 'pauses'> = {
    unconfirmed: new UnconfirmedFiles(stateDir),
    pauses: new Pauses(stateDir),
  },
): (agent: string) => Ledger {
  const rates = new MemoryMeter();
  const historyOf = fileHistories(stateDir);
  return (agent) => ({
    allowances: new MemoryMeter(),
    rates,
    ...shared,
    standing: fileStanding(stateDir),
    history: historyOf(`agent.${agent}`),
  });
}

export function fileHistories(stateDir: string): (owner: HistoryOwner) => History {
  return sharedHistories((owner) => new HistoryFiles(stateDir, owner));
}
