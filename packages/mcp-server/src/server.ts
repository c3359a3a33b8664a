import { randomUUID } from 'node:crypto';
import { CLIENT_INFO_META_KEY, isInputRequiredResult, Server } from '@modelcontextprotocol/server';
import type {
  CallToolRequest,
  CallToolResult,
  Implementation,
  InputRequiredResult,
  ServerContext,
  Tool,
} from '@modelcontextprotocol/server';
import { exposedName, ToolCladError } from '@toolclad/contract/internal';
import { CallWatch, isRunning } from '@toolclad/pipeline';
import type { Caller, ListedTool, LongCalls } from '@toolclad/pipeline';
import type { Call, Elicitations } from './elicitation.ts';
import { LIBRARY_CAPABILITIES, serveLibrary } from './library.ts';
import { reportProgress } from './progress.ts';
import { resultOf } from './results.ts';
import { createdTask, declaresTasks, serveTasks, TASKS_CAPABILITY } from './tasks.ts';

const CODEX = /^codex-mcp-client\b/;

export interface ServerInfo {
  readonly name: string;
  readonly version: string;
}

export type CallHandler = (
  request: Pick<CallToolRequest, 'params'>,
  context: ServerContext,
) => Promise<CallToolResult | InputRequiredResult>;

export interface ServerOptions {
  readonly info: ServerInfo;
  /** The list of tools may change while a client is connected. */
  readonly reloads?: boolean;
  /** For a request that opens a connection. */
  readonly instructions?: string;
  readonly elicitations?: Elicitations;
  /** Without it there are no tasks, and every call keeps its request waiting. */
  readonly longCalls?: LongCalls;
  /** Is handed the work of each request. */
  readonly count?: <T>(work: Promise<T>) => Promise<T>;
  /** Is offered the handler of calls, unless upstream servers give results, which only the SDK checks. */
  readonly direct?: (server: Server, handle: CallHandler) => void;
}

/**
 * The SDK's low-level server. Its high-level one would check arguments itself, and a call that it turned away would
 * never reach the journal.
 */
export function createServer(caller: Caller, options: ServerOptions): Server {
  const { info, reloads = false, instructions, elicitations, longCalls, count = (work) => work } = options;
  const hasLibrary = caller.library?.() !== undefined;
  const offered = hasLibrary ? LIBRARY_CAPABILITIES : { tools: reloads ? { listChanged: true } : {} };
  const server = new Server(info, { instructions, capabilities: { ...offered, ...(longCalls && TASKS_CAPABILITY) } });
  if (hasLibrary) serveLibrary(server, caller, { elicitations, count });

  // Codex shows its model the structured content alone, so an image reaches it only in a result that has none.
  const isCodex = (context: ServerContext): boolean => CODEX.test(clientName(server, context));

  server.setRequestHandler('tools/list', async (_, context) => {
    const listed = await count(caller.listTools());
    const builtIn = longCalls && listed.length > 0 && !declaresTasks(context) ? longCalls.tools : [];
    const tools = [...listed, ...builtIn].map(describe);
    // A tool that has an output schema must always give structured content.
    return { tools: isCodex(context) ? tools.map((tool) => ({ ...tool, outputSchema: undefined })) : tools };
  });
  const handleCall: CallHandler = async ({ params }, context) => {
    const progress = reportProgress(context, hasLibrary);
    const trace = context.mcpReq._meta?.traceparent ?? context.http?.req?.headers.get('traceparent');
    const traceparent = typeof trace === 'string' ? trace : undefined;
    const asTask = longCalls !== undefined && declaresTasks(context);
    const ticket = randomUUID().slice(0, 8);
    const call: Call = ({ name, arguments: args }, given) => {
      const options = { ...given, client: { ...given.client, report: progress.report } };
      if (asTask || longCalls?.detaches)
        return count(
          longCalls.call(name, args, { ...options, traceparent, asTask, ticket, onFollow: progress.follow }),
        );
      const watch = new CallWatch(name);
      progress.follow(watch);
      return count(caller.call(name, args, watch.watching({ ...options, traceparent })));
    };
    try {
      const state = await (elicitations?.call(server, params, context, call, asTask) ??
        call(params, { signal: context.mcpReq.signal }));
      if (isInputRequiredResult(state)) return state;
      return asTask && isRunning(state) ? createdTask(state, ticket) : resultOf(state, isCodex(context));
    } catch (error) {
      if (!(error instanceof ToolCladError)) throw error;
      return { content: [{ type: 'text', text: JSON.stringify({ status: 'denied', error }) }], isError: true };
    } finally {
      progress.stop();
    }
  };
  server.setRequestHandler('tools/call', handleCall);
  if (!hasLibrary) options.direct?.(server, handleCall);
  if (longCalls)
    serveTasks(server, { longCalls, elicitations, show: (result, context) => resultOf(result, isCodex(context)) });
  return server;
}

/** An older client's HTTP request that has no session names it only as its user agent. */
function clientName(server: Server, { mcpReq: { envelope }, http }: ServerContext): string {
  const stateless = (envelope as Record<string, Implementation> | undefined)?.[CLIENT_INFO_META_KEY];
  return (stateless ?? server.getClientVersion())?.name ?? http?.req?.headers.get('user-agent') ?? '';
}

function describe(tool: ListedTool): Tool {
  const { name, title, description, inputSchema, outputSchema, readOnly, network, verbatim } = tool;
  return {
    name: exposedName(name),
    title,
    description,
    inputSchema: inputSchema as Tool['inputSchema'],
    outputSchema,
    annotations: {
      readOnlyHint: readOnly,
      destructiveHint: !readOnly,
      idempotentHint: readOnly,
      openWorldHint: network,
    },
    ...(verbatim as Partial<Tool>),
  };
}
