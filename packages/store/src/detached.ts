/** How one replica reaches the detached calls of another. A call and its result stay in their replica's memory. */
export interface DetachedBoard {
  /** Makes a call of this replica known, or tries again until it is. `answer` serves the other replicas. */
  post(call: PostedCall, answer: (cancel: boolean) => string): Promise<Posting>;
  /** The ids of an agent's calls of a tool that other replicas are running. */
  running(agent: string, tool: string): Promise<string[]>;
  /** Asks the replica that has an agent's call how it stands, and to stop it if `cancel` is set. */
  ask(agent: string, scanId: string, cancel: boolean): Promise<{ answer: string } | 'unknown' | 'lost'>;
}

export interface PostedCall {
  readonly scanId: string;
  readonly agent: string;
  readonly tool: string;
}

export interface Posting {
  /** The call runs no more, and its result can still be asked for. */
  end(): void;
  remove(): void;
}
