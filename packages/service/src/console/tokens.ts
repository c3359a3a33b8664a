import { journalAct } from '@toolclad/host/internal';
import { entryOfToken } from '@toolclad/store';
import type { RuntimeStore, TokenEntry } from '@toolclad/store';
import { HttpRefusal } from '../http.ts';
import { pageOf } from './paging.ts';
import type { Page } from './paging.ts';
import type { Routes } from './route.ts';

/** Oldest first. */
export type TokensPage = Page<TokenEntry>;

export function tokenRoutes(stateDir: string, { tokens, openSink }: RuntimeStore): Routes {
  return {
    /** A page of tokens and sign-ins, as in `symbi token list --json`. */
    'admin GET /api/tokens?offset&limit': async ({ query }): Promise<TokensPage> =>
      pageOf((await tokens.list()).map(entryOfToken), query),

    /** Revokes a token. */
    async 'admin DELETE /api/tokens/*'({ operator: { name: by }, ids: [id = ''] }) {
      const token = (await tokens.list()).find((each) => each.id === id);
      if (!token) {
        const hint = 'It may have been revoked already.';
        throw new HttpRefusal(404, { code: 'token_not_found', message: 'no token has that id', hint });
      }
      const { hash, role, name } = token;
      // A journal that cannot be written must not keep a token alive.
      await tokens.remove(hash);
      await journalAct({ stateDir, openSink }, { TokenRevoked: { token_id: id, role, name, by } });
      return { id, by };
    },
  };
}
