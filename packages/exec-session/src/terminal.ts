import { randomBytes } from 'node:crypto';
import { messageOf, timerDelay, ToolCladError } from '@toolclad/contract/internal';
import type { Assignment, Grants } from '@toolclad/contract/internal';
import { DEFAULT_STATE, NONCE_MARK } from '@toolclad/manifest/internal';
import type { Terminal as Rules } from '@toolclad/manifest/internal';
import { commandFor, Contacts } from '@toolclad/sandbox';
import type { Command, Sandbox } from '@toolclad/sandbox';
import { reflectionScanner, Secrets } from '@toolclad/secrets';
import type { Child, Driver } from '@toolclad/sessions';
import type { IPty } from 'node-pty';
import { Conversation } from './conversation.ts';
import type { Reply } from './conversation.ts';
import { readTerminal } from './read-terminal.ts';

/** Wider than any line that can be typed, so that no program wraps or scrolls one. */
const SIZE = { cols: 16_384, rows: 10_000 };
const CONTROL_C = '\x03';
/** Key bindings, or a locale in which `é` reads as two Meta keys, would let a line editor change a line after it was judged. */
const LITERAL_INPUT = { INPUTRC: '/dev/null', LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };

/** How a wait for the prompt ended. */
export interface Turn extends Reply {
  readonly ending: 'prompt' | 'timeout' | 'cancelled' | 'exited' | 'flood' | 'reflected';
}

export interface Place {
  readonly run: Assignment;
  readonly sessionId: string;
  readonly tool: string;
  readonly cwd: string;
  readonly sandbox: Sandbox;
  readonly secrets: Secrets;
  readonly grants: Grants;
  /** Hears of an exit, or of a secret on the screen, between commands. */
  readonly onLost: (reason: string) => void;
}

interface Started {
  readonly pty: IPty;
  readonly command: Command;
  readonly nonce: string;
  readonly secrets: readonly string[];
  readonly contacts: Contacts;
}

/** A program on a pseudo-terminal. */
export class Terminal implements Driver {
  readonly conversation: Conversation;
  readonly contacts: Contacts;
  exitCode: number | undefined;
  readonly #rules: Rules;
  readonly #sessionId: string;
  readonly #pty: IPty;
  readonly #secrets: readonly string[];
  readonly #stop: () => Promise<void>;
  readonly #childRecords = new Map<number, { interactions: number; startedAt: string }>();
  #reflected = false;
  /** Set while a command waits. It is told how much has arrived. */
  #wake: ((bytes: number) => void) | undefined;

  /** Rejects with a `ToolCladError`. The caller then waits for the first prompt. */
  static async open(rules: Rules, place: Place): Promise<Terminal> {
    const { spawn } = await import('./pty.ts').catch((error: unknown) => {
      throw new ToolCladError({
        code: 'terminal_unavailable',
        message: `node-pty does not load: ${messageOf(error)}`,
        hint: 'Install symbi again on this machine.',
      });
    });
    const nonce = `n${randomBytes(8).toString('hex')}`;
    const mark = (text: string): string => text.replaceAll(NONCE_MARK, nonce);
    const marked = Object.entries(rules.env).map(
      ([name, pieces]) => [name, pieces.map((piece) => (typeof piece === 'string' ? mark(piece) : piece))] as const,
    );
    const { env: own, secrets } = await place.secrets.environment(Object.fromEntries(marked), { run: place.run });
    const env = { ...LITERAL_INPUT, ...own };
    const contacts = new Contacts(place.run, { session_id: place.sessionId, tool: place.tool }, secrets);
    const command = commandFor(place.sandbox, {
      argv: rules.argv.map(mark),
      cwd: place.cwd,
      env,
      grants: place.grants,
      contacts,
      onTerminal: true,
    });
    try {
      const pty = spawn(command.file, [...command.args], {
        ...SIZE,
        name: command.env.TERM,
        cwd: command.cwd,
        env: command.env,
      });
      return new Terminal(rules, place, { pty, command, nonce, secrets, contacts });
    } catch (error) {
      throw new ToolCladError({
        code: 'terminal_unavailable',
        message: `no terminal can be made: ${messageOf(error)}`,
        hint: 'End some sessions, and check /dev/ptmx.',
      });
    }
  }

  private constructor(rules: Rules, { sessionId, onLost }: Place, { pty, command, nonce, secrets, contacts }: Started) {
    [this.#rules, this.#sessionId, this.#pty] = [rules, sessionId, pty];
    this.contacts = contacts;
    this.#secrets = secrets;
    this.conversation = new Conversation(rules, nonce);
    const scanner = reflectionScanner(secrets);
    readTerminal(pty, (chunk) => {
      this.#reflected ||= secrets.length > 0 && scanner.sees(Buffer.from(chunk));
      if (!this.#reflected) this.conversation.take(chunk);
      // The terminal, not the program, puts a carriage return before each line break.
      if (this.#wake) this.#wake(Buffer.byteLength(chunk.replaceAll('\r\n', '\n')));
      else if (this.#reflected) onLost('it showed a secret');
    });
    const exited = new Promise<void>((resolve) => {
      pty.onExit(({ exitCode, signal }) => {
        this.exitCode = signal ? 128 + signal : exitCode;
        resolve();
        if (this.#wake) this.#wake(0);
        else onLost(`its program exited with code ${this.exitCode}`);
      });
    });
    this.#stop = () => command.stop(pty.pid, exited);
  }

  get state(): string {
    const { prompt } = this.conversation;
    return prompt && !prompt.ofChild ? prompt.state : prompt ? 'child' : 'starting';
  }

  /** The live child, if there is one. */
  get children(): Child[] {
    const { childIsLive, childCount, prompt } = this.conversation;
    if (!childIsLive) return [];
    const record = this.#childRecords.get(childCount) ?? { interactions: 0, startedAt: new Date().toISOString() };
    this.#childRecords.set(childCount, record);
    return [
      {
        id: `${this.#sessionId}.child_${childCount}`,
        type: this.#rules.child?.type,
        state: prompt?.ofChild ? prompt.state : DEFAULT_STATE,
        ...record,
      },
    ];
  }

  /** Types a line, and waits for the next prompt. `show` gets what is printed meanwhile, as far as it is cleared. */
  type(line: string, timeoutMs: number, signal: AbortSignal, show?: (chunk: Uint8Array) => void): Promise<Turn> {
    const child = this.conversation.prompt?.ofChild ? this.#childRecords.get(this.conversation.childCount) : undefined;
    if (child) child.interactions += 1;
    const scanner = show && reflectionScanner(this.#secrets, (chunk) => void (this.#reflected || show(chunk)));
    this.conversation.begin(line, (printed) => scanner?.sees(Buffer.from(`${printed}\n`)));
    this.#pty.write(`${line}\r`);
    return this.awaitPrompt(timeoutMs, signal, Buffer.byteLength(line));
  }

  /** Abandons a statement that is half typed, and says whether the program came back to its prompt. */
  async interrupt(timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    this.conversation.begin();
    this.#pty.write(CONTROL_C);
    const { prompt } = await this.awaitPrompt(timeoutMs, signal);
    return prompt !== undefined && !prompt.continues;
  }

  awaitPrompt(timeoutMs: number, signal: AbortSignal, echoBytes = 0): Promise<Turn> {
    const { conversation } = this;
    return new Promise((resolve) => {
      let room = this.#rules.outputMaxBytes + echoBytes;
      let quiet: NodeJS.Timeout | undefined;
      const end = (ending: Turn['ending']): void => {
        this.#wake = undefined;
        clearTimeout(quiet);
        clearTimeout(deadline);
        signal.removeEventListener('abort', cancel);
        resolve({ ...conversation.finish(), ending });
      };
      const cancel = (): void => end('cancelled');
      const deadline = setTimeout(end, timerDelay(timeoutMs), 'timeout');
      signal.addEventListener('abort', cancel);
      this.#wake = (bytes) => {
        clearTimeout(quiet);
        room -= bytes;
        if (this.#reflected) end('reflected');
        else if (room < 0) end('flood');
        else if (this.exitCode !== undefined) end('exited');
        else if (signal.aborted) cancel();
        else if (!conversation.shownPrompt) return;
        else if (conversation.echoed) end('prompt');
        else quiet = setTimeout(end, this.#rules.quietMs, 'prompt');
      };
      this.#wake(0);
    });
  }

  close(): Promise<void> {
    return this.#stop();
  }
}
