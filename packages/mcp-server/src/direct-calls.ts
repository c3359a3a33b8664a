import { ProtocolErrorCode } from '@modelcontextprotocol/server';
import type { JSONRPCMessage, JSONRPCRequest, Server, ServerContext } from '@modelcontextprotocol/server';
import { isJsonObject, messageOf, objectIn, orUndefined } from '@toolclad/contract/internal';
import type { CallHandler } from './server.ts';

const isId = (id: unknown): boolean => typeof id === 'string' || Number.isSafeInteger(id);

/**
 * Hands a connection's plain calls straight to their handler, since the SDK checks each message against its schemas
 * seven times. Whatever is in any way unusual is left to the SDK, and so is all of the stateless protocol.
 */
export class DirectCalls {
  readonly #send: (message: JSONRPCMessage) => Promise<void>;
  readonly #inFlight = new Map<unknown, AbortController>();
  #served: { readonly server: Server; readonly handle: CallHandler } | undefined;

  constructor(send: (message: JSONRPCMessage) => Promise<void>) {
    this.#send = send;
  }

  readonly attach = (server: Server, handle: CallHandler): void => {
    server.oninitialized = () => (this.#served = server.getClientVersion() && { server, handle });
  };

  /** The call in a line of JSON, if it is a plain one. */
  callIn(line: string): JSONRPCMessage | undefined {
    const message = this.#served && orUndefined((): unknown => JSON.parse(line));
    const { jsonrpc, id, method, params, ...more } = objectIn(message);
    const { name, arguments: args = {}, _meta = {}, ...moreParams } = objectIn(params);
    const { progressToken = 0, ...meta } = objectIn(_meta);
    const isPlain =
      jsonrpc === '2.0' &&
      method === 'tools/call' &&
      typeof name === 'string' &&
      [id, progressToken].every(isId) &&
      [args, _meta].every(isJsonObject) &&
      Object.keys({ ...more, ...moreParams }).length === 0 &&
      !Object.keys(meta).some((key) => key.startsWith('io.modelcontextprotocol/'));
    return isPlain ? (message as JSONRPCMessage) : undefined;
  }

  /** Takes what `callIn` gave. As in the SDK, a call that was cancelled gets no reply. */
  async answer(message: JSONRPCMessage): Promise<void> {
    if (!this.#served) return;
    const { server, handle } = this.#served;
    const { id, params } = message as JSONRPCRequest & Parameters<CallHandler>[0];
    const controller = new AbortController();
    const mcpReq = {
      id,
      _meta: params._meta,
      signal: controller.signal,
      requestState: () => undefined,
      send: server.request.bind(server),
      notify: server.notification.bind(server),
    };
    this.#inFlight.set(id, controller);
    const outcome = await handle({ params }, { mcpReq } as unknown as ServerContext).then(
      (result) => ({ result }),
      (error: unknown) => ({ error: { code: ProtocolErrorCode.InternalError, message: messageOf(error) } }),
    );
    if (this.#inFlight.get(id) === controller) this.#inFlight.delete(id);
    if (!controller.signal.aborted) await this.#send({ jsonrpc: '2.0', id, ...outcome });
  }

  /** Sees each message that goes to the SDK. */
  observe(message: unknown): void {
    const { method, params } = objectIn(message);
    if (method === 'notifications/cancelled') this.#inFlight.get(objectIn(params).requestId)?.abort();
  }

  close(): void {
    this.#served = undefined;
    for (const controller of this.#inFlight.values()) controller.abort();
  }
}
