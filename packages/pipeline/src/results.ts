import { dirname, join } from 'node:path';
import { escapedSize, isList, ToolCladError } from '@toolclad/contract/internal';
import type {
  Attachment,
  Envelope,
  Execution,
  JsonValue,
  PreparedCall,
  Problem,
  ToolDefinition,
} from '@toolclad/contract/internal';
import { OutputCapture } from '@toolclad/evidence/internal';
import { decodeDocument, outputReader } from '@toolclad/output';
import type { Found, OutputReader } from '@toolclad/output';
import { problemOf } from './attempt.ts';
import { LARGE_BYTES, readLarge } from './large-output.ts';
import { OutputText } from './output-text.ts';
import type { Outputs } from './outputs.ts';

/** Parsed output takes several times its size in memory, whatever `max_bytes` allows on disk. */
const MOST_PARSED_BYTES = 32 * 1024 * 1024;

/** What models can look at, and a size that their providers take once it is in base64. */
const SHOWN_IMAGES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const LARGEST_SHOWN_IMAGE = 3 * 1024 * 1024;

/** The share of a preview that the output's end gets, where a run of tests or a build gives its verdict. */
const END_SHARE = 1 / 4;

const readers = new WeakMap<ToolDefinition, OutputReader>();

/** A call that has run, and the run's pageable outputs. */
interface Finished {
  readonly call: PreparedCall;
  readonly execution: Execution;
  readonly output: OutputCapture;
  readonly reader: OutputReader;
  readonly outputs: Outputs;
  readonly signal: AbortSignal;
  /** Takes the facts of a result before any of it is shown, and throws to withhold it. */
  readonly onFacts: (facts: Found) => Promise<void>;
}

type Fields = Partial<Envelope>;

interface Shown {
  readonly fields: Fields;
  readonly error?: Problem;
  readonly image?: Attachment;
}

interface Presented extends Omit<Shown, 'image'> {
  /** Whether the raw file stays on disk. */
  readonly keep: boolean;
  /** What a model is shown beside the envelope. */
  readonly attachments?: readonly Attachment[];
}

/** Compiled on a tool's first call, and before it runs: a schema found faulty afterwards would cost the result. */
export async function readerFor(tool: ToolDefinition): Promise<OutputReader> {
  const reader = readers.get(tool) ?? (await outputReader(tool.output));
  readers.set(tool, reader);
  return reader;
}

/** What the envelope says of the output, and whether the raw file stays on disk. */
export async function presentOutput(finished: Finished): Promise<Presented> {
  const { call, execution, output, outputs } = finished;
  const { capture, cut } = call.tool.output;
  const { fields, error, image } = await show(finished).catch(failure);
  const output_hash = output.hash;

  // Output that was not shown whole is kept, so that nothing is lost.
  const lossy = fields.results === undefined && output.size > 0;
  try {
    // Output that broke its contract brings nothing else with it, but for the words of a tool that says why it failed.
    // What comes beside a result may repeat what was cut from it.
    const extra = cut || (error && !execution.error) ? {} : await extraText(finished);
    const attachments = cut || error ? undefined : image ? [image] : execution.attachments;
    const kept = (capture ?? (lossy || 'extra_text_rest' in extra)) ? { output_file: output.persist() } : {};
    const keep = 'output_file' in kept || outputs.uses(call);
    return { fields: { output_hash, ...kept, ...fields, ...extra }, keep, error, attachments };
  } catch (thrown) {
    return { fields: { output_hash, ...fields }, keep: false, error: error ?? problemOf(thrown) };
  }
}

async function show(finished: Finished): Promise<Shown> {
  const { call, execution, output } = finished;
  const { format } = call.tool.output;
  const { converted } = execution;
  if (converted === null) return { fields: {} };

  const text = new OutputText(output, call.tool.output, execution);
  // Part of a document is never parsed, since it would pass for the whole.
  if (format !== 'text' && execution.ending !== 'finished')
    return { fields: output.size === 0 || (await text.binaryType()) ? {} : await previewOfUnread(finished, text) };
  const mediaType = converted ? undefined : await text.binaryType();
  if (mediaType) return showBinary(finished, mediaType);
  try {
    if (format === 'text') return { fields: await showText(finished, text) };
    return { fields: await showDocument(finished, text) };
  } catch (thrown) {
    const error = problemOf(thrown);
    const isUnread = error.code === 'output_unparsable' || error.code === 'output_undecodable';
    // What a failing program prints in place of its document is often the reason, and a text with a few faulty bytes
    // is still of use. So the agent may read these.
    const isWorthReading =
      isUnread && (execution.error !== undefined || (format === 'text' && finished.reader.admitsAll));
    return { fields: isWorthReading ? await previewOfUnread(finished, text) : {}, error };
  }
}

function failure(thrown: unknown): Shown {
  return { fields: {}, error: problemOf(thrown) };
}

function showBinary({ execution, output, reader }: Finished, mimeType: string): Shown {
  const fields = { media_type: mimeType, total_bytes: output.size };
  if (!reader.admitsAll) {
    const hint =
      'The tool has run. Under [output], set format = "text" with no schema to take a file, or charset if it is text.';
    return { fields, error: { code: 'output_unparsable', message: 'the output is not text', hint } };
  }
  const isShown =
    execution.ending === 'finished' && SHOWN_IMAGES.includes(mimeType) && output.size <= LARGEST_SHOWN_IMAGE;
  return { fields, image: isShown ? { type: 'image', mimeType, data: output.bytes().toString('base64') } : undefined };
}

async function showText(finished: Finished, text: OutputText): Promise<Fields> {
  const { call, output, reader } = finished;
  const { inlineBytes } = call.tool.output;
  await text.check();
  // UTF-16 has a mark, and up to twice the size of its UTF-8.
  const mayFit = output.size <= (text.isUtf8 ? inlineBytes : 2 + 2 * inlineBytes);
  if (!mayFit && reader.admitsAll) return previewOfText(finished, text);
  if (!mayFit && isLarge(finished)) {
    await note(finished, await readLarge(finished, text.charset));
    return previewOfText(finished, text);
  }
  const whole = text.whole();
  const results = await parse(finished, whole);
  return escapedSize(whole) <= inlineBytes ? { results } : previewOfText(finished, text);
}

async function showDocument(finished: Finished, text: OutputText): Promise<Fields> {
  const { call, execution } = finished;
  const { converted } = execution;
  const copy = new OutputCapture(join(dirname(call.evidenceFile), 'results.json'));
  let fields: Fields = {};
  try {
    let results: JsonValue | undefined;
    if (isLarge(finished)) await note(finished, await readLarge(finished, text.charset, copy));
    else {
      results = await parse(finished, converted ? decodeDocument(converted) : text.document());
      copy.write(Buffer.from(JSON.stringify(results)));
    }
    if (copy.size > call.tool.output.inlineBytes) return (fields = preview(finished, copy));
    results ??= JSON.parse(copy.bytes().toString()) as JsonValue;
    // That nothing was selected from a failure's body must not read as an empty answer.
    return execution.error && call.tool.output.cut && isList(results) && results.length === 0 ? {} : { results };
  } finally {
    copy.close({ keep: fields.truncated === true });
  }
}

/** Throws `output_too_large` for what is not parsed at all. */
function isLarge({ execution, output }: Finished): boolean {
  const size = execution.converted?.length ?? output.size;
  if (size <= MOST_PARSED_BYTES) return size > LARGE_BYTES;
  throw new ToolCladError({
    code: 'output_too_large',
    message: 'the output is past the limit of 32 MiB for parsing and checking',
    hint: 'Ask for less. A manifest can take any size as format = "text" with no schema, or reduce it with a parser.',
  });
}

async function parse(finished: Finished, text: string): Promise<JsonValue> {
  let facts: Found | undefined;
  const results = await finished.reader.read(text, (found) => (facts = found));
  await note(finished, facts);
  return results;
}

async function note({ execution, onFacts }: Finished, facts: Found | undefined): Promise<void> {
  if (facts && !execution.error) await onFacts(facts);
}

/** What a tool said beside its output, paged under an id of its own. */
async function extraText(finished: Finished): Promise<Fields> {
  const { call, execution } = finished;
  const text = execution.extraText;
  if (text === undefined) return {};
  const scan_id = `${call.scanId}:extra`;
  const page = await previewOfCopy(finished, 'extra.txt', (copy) => copy.write(Buffer.from(text)), scan_id);
  const offset = page.next_offset;
  return {
    extra_text: page.preview,
    ...(page.preview_end && { extra_text_end: page.preview_end }),
    ...(offset !== undefined && { extra_text_rest: { scan_id, offset } }),
  };
}

/** The error that comes with this says why it may not be read rightly. */
async function previewOfUnread(finished: Finished, text: OutputText): Promise<Fields> {
  if (finished.call.tool.output.cut || (finished.execution.converted && (await text.binaryType()))) return {};
  return text.hasKnownCharset ? previewOfText(finished, text) : preview(finished, finished.output);
}

async function previewOfText(finished: Finished, text: OutputText): Promise<Fields> {
  if (text.isUtf8) return preview(finished, finished.output);
  return previewOfCopy(finished, 'decoded.txt', (copy) => text.copyTo(copy));
}

/** Pages are read from a file beside the raw output, which is made only if there is more than one. */
async function previewOfCopy(
  finished: Finished,
  name: string,
  fill: (copy: OutputCapture) => void | Promise<void>,
  id?: string,
): Promise<Fields> {
  const copy = new OutputCapture(join(dirname(finished.call.evidenceFile), name));
  let fields: Fields = {};
  try {
    await fill(copy);
    return (fields = preview(finished, copy, id));
  } finally {
    copy.close({ keep: fields.truncated === true });
  }
}

function preview({ call, outputs }: Finished, source: OutputCapture, id?: string): Fields {
  const { inlineBytes } = call.tool.output;
  const whole = source.size <= inlineBytes ? source.firstPage(inlineBytes) : undefined;
  if (whole?.nextOffset === source.size) return { preview: whole.text };
  const end = source.end(Math.floor(inlineBytes * END_SHARE));
  const { text, nextOffset, totalBytes } = source.firstPage(inlineBytes - escapedSize(end));
  outputs.offer(call, source.persist(), id);
  return {
    truncated: true,
    preview: text,
    next_offset: nextOffset,
    total_bytes: totalBytes,
    ...(end && { preview_end: end }),
  };
}
