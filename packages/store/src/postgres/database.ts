import { Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConnectionOptions } from 'node:tls';
import { messageOf, systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import pg from 'pg';

/** For a connection, and again for an answer. */
const PATIENCE_MS = 5000;
const GOODBYE_MS = 500;
const MOST_CONNECTIONS = 10;
const INSUFFICIENT_PRIVILEGE = '42501';

/**
 * The server gives up before we do, writes times in the one style that the driver reads, and never acknowledges a commit
 * that a crash could undo.
 */
const SESSION_SETTINGS = `
  SET statement_timeout = ${PATIENCE_MS - 500};
  SET idle_in_transaction_session_timeout = ${PATIENCE_MS};
  SET DateStyle = 'ISO';
  SET default_transaction_isolation = 'read committed';
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/** Gives the rows of one statement. */
export type Query = <Row extends object = object>(text: string, values?: unknown[]) => Promise<Row[]>;

/** A connection that is kept out of the pool. It keeps no process alive. */
export interface Reserved {
  isUp(): Promise<boolean>;
  drop(): void;
}

/** Without this, `NODE_TLS_REJECT_UNAUTHORIZED=0` would overrule the URL, and hand the password to any server. */
class VerifyingClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    const connection = this.connection as { ssl?: boolean | ConnectionOptions };
    if (connection.ssl === true) connection.ssl = {};
    if (connection.ssl) connection.ssl.rejectUnauthorized ??= true;
  }
}

/** A pool of connections on which every failure is `store_unavailable`, comes in bounded time and has no password in it. */
export class Database {
  readonly #pool: pg.Pool;
  readonly #withoutPassword: (text: string) => string;
  readonly #sockets = new Set<Socket>();
  #closing: Promise<void> | undefined;

  constructor(url: string) {
    this.#withoutPassword = passwordRemover(url);
    this.#pool = new pg.Pool({
      connectionString: withModeSpeltOut(url),
      fallback_application_name: 'symbi',
      max: MOST_CONNECTIONS,
      allowExitOnIdle: true,
      connectionTimeoutMillis: PATIENCE_MS,
      query_timeout: PATIENCE_MS,
      Client: VerifyingClient,
      stream: () => this.#newSocket(),
      verify: (client, done) => void client.query(SESSION_SETTINGS).then(() => done(), done),
    });
    // A connection that breaks fails its statement, if it has one, and the pool replaces it.
    this.#pool.on('error', () => undefined).on('connect', (client) => client.on('error', () => undefined));
  }

  readonly query: Query = <Row extends object>(text: string, values?: unknown[]) =>
    this.#guarded(async () => (await this.#pool.query<Row>(text, values)).rows);

  /** Commits if `work` resolves. */
  transaction(work: (query: Query) => Promise<void>): Promise<void> {
    return this.#guarded(async () => {
      const client = await this.#pool.connect();
      try {
        await client.query('BEGIN');
        await work(async <Row extends object>(text: string, values?: unknown[]) => {
          return (await client.query<Row>(text, values)).rows;
        });
        await client.query('COMMIT');
      } finally {
        // Dropping the connection rolls back, and needs no answer from the server.
        client.release(true);
      }
    });
  }

  /** For statements whose effect lasts as long as their connection. */
  reserve(statements: string): Promise<Reserved> {
    return this.#guarded(async () => {
      const client = await this.#pool.connect();
      let isDropped = false;
      const drop = (): void => {
        if (!isDropped) client.release(true);
        isDropped = true;
      };
      await client.query(statements).catch((error: unknown) => {
        drop();
        throw error;
      });
      (client as unknown as Pick<Socket, 'unref'>).unref();
      return { drop, isUp: () => client.query('SELECT').then(Boolean, () => false) };
    });
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#end());
  }

  /** A server that has stalled never closes its end, which would keep this process alive. */
  async #end(): Promise<void> {
    await Promise.race([this.#pool.end(), sleep(GOODBYE_MS, undefined, { ref: false })]);
    for (const socket of this.#sockets) socket.destroy();
  }

  #newSocket(): Socket {
    const socket = new Socket().on('close', () => this.#sockets.delete(socket));
    this.#sockets.add(socket);
    return socket;
  }

  async #guarded<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof ToolCladError) throw error;
      // No cause is kept, since the driver's errors can hold the URL.
      const cause: unknown = error instanceof AggregateError ? error.errors[0] : error;
      const [fault, hint] = explain(cause);
      const message = `${fault}: ${this.#withoutPassword(messageOf(cause))}`;
      throw new ToolCladError({ code: 'store_unavailable', message, hint });
    }
  }
}

/** The driver verifies under these modes too, and would print a warning that suggests switching that off. */
function withModeSpeltOut(url: string): string {
  return url.includes('uselibpqcompat=')
    ? url
    : url.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)\b/, 'verify-full');
}

function explain(cause: unknown): [fault: string, hint: string] {
  const code = systemCodeOf(cause) ?? '';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') {
    return [
      "the database's certificate is for another host",
      'Put a name that the certificate has into the URL, or give the server a certificate for this one.',
    ];
  }
  if (code === INSUFFICIENT_PRIVILEGE) {
    return [
      "the database's role lacks a right",
      'Have its administrator grant that right on the schema symbi, or use the role that owns the schema.',
    ];
  }
  if (/CERT|^UNABLE_TO_|^INVALID_CA$/.test(code)) {
    return [
      "the database's certificate is not trusted",
      'Add sslrootcert=/path/to/ca.pem to the URL, naming the CA that signed it, and check its dates. The certificate is verified under sslmode=require and prefer too.',
    ];
  }
  if ((cause as NodeJS.ErrnoException | undefined)?.syscall === 'open')
    return ["a file that the database's URL names cannot be read", 'Check sslrootcert, sslcert and sslkey in the URL.'];
  if (messageOf(cause).includes('does not support SSL')) {
    return [
      'the database offers no TLS',
      'Turn on ssl in PostgreSQL, or write sslmode=disable in the URL. With prefer there is no falling back to plain text.',
    ];
  }
  return [
    'the database cannot be used',
    'Check that PostgreSQL is running, and the URL in the variable that database_url_env names.',
  ];
}

/** An `@` past the host means a password with a bare `/`, `?` or `#`, whose pieces would be taken for a host or a name. */
const DATABASE_URL = /^postgres(?:ql)?:\/\/(?:[^/?#:]*(?::([^/?#]*))?@)?[^/?#@]*(?:\/[^?#@]*)?(?:\?([^#@]*))?$/;

/** Checks a database's URL, and gives the function that takes its password out of a text. */
function passwordRemover(url: string): (text: string) => string {
  const match = DATABASE_URL.exec(url);
  if (!match) {
    throw new ToolCladError({
      code: 'database_url_invalid',
      message: "the database's URL is malformed",
      hint: 'Write it like postgresql://USER:PASSWORD@HOST:5432/NAME, and percent-encode any of /?#@ in the password.',
    });
  }
  const [, written = '', query] = match;
  const spellings = [written, unescape(written), ...new URLSearchParams(query).getAll('password')].filter(Boolean);
  return (text) => spellings.reduce((clean, password) => clean.replaceAll(password, '***'), text);
}
