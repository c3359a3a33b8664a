import type { Execution, OutputRules } from '@toolclad/contract/internal';
import type { OutputCapture } from '@toolclad/evidence/internal';
import {
  binaryTypeOf,
  charsetOfXml,
  declaredContent,
  decodeDocument,
  decoderFor,
  isCharset,
  refuseWideText,
  requireDecodable,
} from '@toolclad/output';

const HEAD_BYTES = 16 * 1024;

/** A call's raw output, read in the charset that its manifest, its server or its XML declaration names. */
export class OutputText {
  readonly charset: string | undefined;
  readonly #output: OutputCapture;
  readonly #head: Buffer;
  readonly #mediaType: string | undefined;
  readonly #wasCut: boolean;

  constructor(output: OutputCapture, rules: OutputRules, { contentType, ending }: Execution) {
    const { mediaType, charset } = declaredContent(output.size > 0 ? contentType : undefined);
    this.#output = output;
    this.#head = output.head(HEAD_BYTES);
    this.#mediaType = mediaType;
    this.charset = rules.charset ?? charset ?? (rules.format === 'xml' ? charsetOfXml(this.#head) : undefined);
    this.#wasCut = ending !== 'finished';
  }

  get hasKnownCharset(): boolean {
    return isCharset(this.charset ?? 'utf-8');
  }

  /** Whether the raw bytes can be paged as they are. Throws `output_undecodable` for an unknown charset. */
  get isUtf8(): boolean {
    return this.#decoder().encoding === 'utf-8';
  }

  /** The output's media type if it is not text at all. */
  binaryType(): Promise<string | undefined> {
    return binaryTypeOf(this.#head, { mediaType: this.#mediaType, charset: this.charset });
  }

  /** Throws `output_undecodable` unless every byte belongs to a character. It holds little in memory. */
  check(): Promise<void> {
    refuseWideText(this.#head, this.charset);
    const { encoding } = this.#decoder();
    return requireDecodable(this.#output.chunks(), encoding, this.#wasCut);
  }

  /** All of it, to be parsed. Throws `output_undecodable`. */
  document(): string {
    return decodeDocument(this.#output.bytes(), this.charset);
  }

  /** All of it, once it has been checked. UTF-8 is passed on as it is, so its byte-order mark stays. */
  whole(): string {
    const bytes = this.#output.bytes();
    return this.isUtf8 ? bytes.toString() : this.#decoder().decode(bytes);
  }

  /** Writes it out in UTF-8. */
  async copyTo(copy: OutputCapture): Promise<void> {
    const decoder = this.#decoder();
    for await (const chunk of this.#output.chunks()) copy.write(Buffer.from(decoder.decode(chunk, { stream: true })));
    copy.write(Buffer.from(decoder.decode()));
  }

  #decoder(): ReturnType<typeof decoderFor> {
    return decoderFor(this.#head, this.charset);
  }
}
