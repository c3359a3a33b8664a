import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { systemCodeOf, ToolCladError } from '@toolclad/contract/internal';
import { Client, proxyAdvice, ProxyFailure, retryAfterMs } from '@toolclad/net';
import type { OutboundRequest, Receiver } from '@toolclad/net';
import type { Collector } from './collector.ts';
import { ExportResultCode, JsonTraceSerializer, ProtobufTraceSerializer } from './opentelemetry.ts';
import type { SpanExporter } from './opentelemetry.ts';

const FORMATS = {
  'http/protobuf': { type: 'application/x-protobuf', serializer: ProtobufTraceSerializer },
  'http/json': { type: 'application/json', serializer: JsonTraceSerializer },
};
/** The statuses after which OTLP has a client try again. */
const TRANSIENT = [429, 502, 503, 504];
const FIRST_PAUSE_MS = 1000;

/** Sends spans by OTLP over HTTP. OpenTelemetry's own exporters would go round the checks of `net`. */
export function exporterTo(collector: Collector): SpanExporter {
  const { route, target, protocol, compression } = collector;
  const { type, serializer } = FORMATS[protocol];
  const isZipped = compression === 'gzip';
  const headers = { ...collector.headers, 'content-type': type, ...(isZipped && { 'content-encoding': 'gzip' }) };
  const client = new Client();
  const sending = new Set<Promise<void>>();
  return {
    export(spans, done) {
      const bytes = serializer.serializeRequest(spans) ?? new Uint8Array();
      const request = {
        method: 'POST',
        origin: route.origin,
        target,
        headers,
        body: isZipped ? gzipSync(bytes) : bytes,
      };
      const sent = deliver(client, collector, request)
        .then(
          () => done({ code: ExportResultCode.SUCCESS }),
          (error: Error) => done({ code: ExportResultCode.FAILED, error }),
        )
        .finally(() => sending.delete(sent));
      sending.add(sent);
    },
    shutdown: async () => void (await Promise.all(sending)),
  };
}

/** Tries again after a lost connection or a transient status, for as long as the timeout allows. */
async function deliver(client: Client, { route, timeoutMs }: Collector, request: OutboundRequest): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  const timeout = new AbortController();
  // Unlike that of `AbortSignal.timeout`, this timer keeps a service that is stopping alive while it connects.
  const timer = setTimeout(() => timeout.abort({ code: 'ETIMEDOUT' }), timeoutMs);
  try {
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs *= 1.5) {
      let [status, askedMs] = [0, 0];
      const receiver: Receiver = {
        head: (received, headers) => void ([status, askedMs] = [received, waitAskedBy(headers)]),
        data: () => undefined,
        end: () => undefined,
      };
      const cause = (await client.send(route, request, receiver, timeout.signal))?.cause;
      if (status >= 200 && status < 300) return;
      const ofProxy = cause instanceof ProxyFailure ? cause : undefined;
      const isTransient = status
        ? TRANSIENT.includes(status)
        : (ofProxy?.isTransient ?? !(cause instanceof ToolCladError));
      const waitMs = askedMs > 0 ? askedMs : pauseMs * (0.8 + 0.4 * Math.random());
      if (!isTransient || Date.now() + waitMs >= deadline)
        throw status ? failure(`HTTP ${status}`) : failure(ofProxy?.message ?? systemCodeOf(cause), proxyAdvice(route));
      await sleep(waitMs);
    }
  } finally {
    clearTimeout(timer);
  }
}

function waitAskedBy(headers: readonly string[]): number {
  return retryAfterMs(headers.find((_, at) => at % 2 === 1 && headers[at - 1]?.toLowerCase() === 'retry-after')) ?? 0;
}

/** For whatever OpenTelemetry reports. */
export function unsent(error: unknown): ToolCladError {
  return error instanceof ToolCladError ? error : failure();
}

function failure(reason?: string, advice = ''): ToolCladError {
  return new ToolCladError({
    code: 'traces_unsent',
    message: `the collector did not take some spans${reason ? ` (${reason})` : ''}`,
    hint: `Check OTEL_EXPORTER_OTLP_ENDPOINT, and for a private CA OTEL_EXPORTER_OTLP_CERTIFICATE. Calls are not affected.${advice}`,
  });
}
