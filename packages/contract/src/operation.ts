import type { JsonObject } from './json.ts';

/** The exact thing that will run, as plain data. A later release may add kinds. */
export type Operation =
  CommandOperation | HttpOperation | McpOperation | LineOperation | BrowserOperation | InternalOperation;

/** Text in which a secret stands as its name until the last moment, so that no prepared call ever holds one. */
export type Pieces = readonly (string | SecretPiece)[];

/** A secret, by its name. */
export interface SecretPiece {
  readonly secret: string;
  /** How the value is spelt in its place. Without one, it stands as it is. */
  readonly encoding?: Encoding;
}

/** The syntax that a secret stands in. */
export type Encoding = 'url' | 'form' | 'json' | 'xml';

/** A program to start, with no shell. */
export interface CommandOperation {
  readonly kind: 'command';
  readonly argv: readonly string[];
  readonly cwd: string;
  /** What the manifest adds to the environment. */
  readonly env: Readonly<Record<string, Pieces>>;
  readonly stdin?: string;
  /** The program writes the call's evidence file, which is parsed and hashed in place of its standard output. */
  readonly writesOutputFile: boolean;
  /** Absent outside a sandbox. */
  readonly grants?: Grants;
}

/** What a confined program may reach, beyond the system and its private directory. Paths are absolute and real. */
export type Grants = {
  readonly read: readonly string[];
  readonly write: readonly string[];
  /** Made before the program starts, if they are not there. One that ends in `/` is a directory. */
  readonly create: readonly string[];
  /** Any address, none, or these hosts alone. */
  readonly network: boolean | readonly string[];
  /** The name of a home that lasts between calls. */
  readonly cache?: string;
  readonly memory_mb?: number;
  readonly processes?: number;
  /** In a container tier, the one that it runs in where that is not the project's. */
  readonly image?: string;
  /** Which of them follow from the types of the arguments, and are not written in the manifest. */
  readonly inferred?: readonly ('write' | 'network')[];
};

/** One HTTP request. */
export interface HttpOperation {
  readonly kind: 'http';
  readonly method: string;
  readonly origin: string;
  /** The path and the query, exactly as they are sent. */
  readonly target: Pieces;
  /** By their names in lower case. */
  readonly headers: Readonly<Record<string, Pieces>>;
  readonly body?: Pieces;
  /** In place of `body`, the parts of a multipart one. */
  readonly parts?: readonly BodyPart[];
  /** In place of `body`, the path of the file that is sent as the whole of it. */
  readonly bodyFile?: string;
  /** Each file that `parts` or `bodyFile` names, as it was when the call was prepared. */
  readonly files?: readonly UploadedFile[];
  /** The path, from the workspace, that the response is saved to. */
  readonly saveTo?: string;
  /** Under a profile, the capability and the request as policies see them. */
  readonly outbound?: OutboundFacts;
}

/** One part of a multipart body: a text, or the file at a path. */
export type BodyPart =
  | { readonly name: string; readonly text: Pieces; readonly contentType?: string }
  | { readonly name: string; readonly file: string };

/** A file that a request sends. No other bytes are sent in its place. */
export type UploadedFile = {
  /** From the workspace. */
  readonly path: string;
  readonly name: string;
  readonly size: number;
  /** `sha256:<hex>`. */
  readonly hash: string;
  /** What its extension says that it is. */
  readonly content_type: string;
};

/** `resolved.outbound`, as policies see it. The facts about the credential are empty for a capability that has none. */
export type OutboundFacts = {
  readonly tenant: string;
  readonly workspace: string;
  readonly capability: string;
  readonly contract_hash: string;
  readonly credential: string;
  readonly credential_version: string;
  readonly method: string;
  readonly origin: string;
  readonly url: string;
  readonly path: string;
  readonly query: string;
  readonly request_hash: string;
};

/** One line for a terminal session. */
export interface LineOperation {
  readonly kind: 'session';
  /** What is typed, without the Enter that follows. */
  readonly line: string;
  /** @internal In a dry run under a sandbox, what the session's program would be granted. */
  readonly grants?: Grants;
}

/** One command of a browser. */
export interface BrowserOperation {
  readonly kind: 'browser';
  readonly command: string;
  /** Where `navigate` goes. */
  readonly url?: string;
  /** What `submit_form` sends. Absent where there is no page to read, as in a dry run. */
  readonly form?: FormSubmission;
  /** What `upload_file` hands to the page. */
  readonly files?: readonly UploadedFile[];
  /** The origin of the frame that gets them. */
  readonly site?: string;
}

/** A form as the browser would send it. */
export type FormSubmission = {
  readonly method: string;
  readonly action: string;
  /** In the order in which they are sent, with a keyed hash in place of each password. */
  readonly fields: readonly (readonly [name: string, value: string])[];
  /** What a script sends that is not encoded as a form. If it is a JSON object, the fields are its members. */
  readonly body?: string;
};

/** @public A call to a tool of an upstream MCP server. */
export interface McpOperation {
  readonly kind: 'mcp';
  readonly server: string;
  readonly tool: string;
  /** By the names that the server knows. */
  readonly input: JsonObject;
}

/** @public Runs inside this process, and is described fully by its arguments. */
export interface InternalOperation {
  readonly kind: 'internal';
  /** @internal For the programs of an added executor, under a sandbox. */
  readonly grants?: Grants;
}
