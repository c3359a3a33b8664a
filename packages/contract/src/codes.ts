/**
 * How a call ends with a code. It is `refused` or `blocked` if the code stops it before dispatch. With `varies`, that
 * depends on how far the tool got. A code with `none` is about a file, a command or a request, and ends no call.
 */
type CodeOutcome = 'refused' | 'blocked' | 'varies' | 'none';

type Topic = Readonly<Record<string, readonly [outcome: CodeOutcome, meaning: string]>>;

/** Every error code, by topic. `scripts/api` writes docs/reference/errors.md from this. */
// prettier-ignore
export const CODES = {
  'Anywhere': {
    'usage unknown_command': ['none', 'The [command line](commands.md) is wrong.'],
    'timeout cancelled': ['varies', 'Time ran out, or the caller stopped the work.'],
    interrupted: ['none', 'A signal stopped the command.'],
    system_error: ['none', 'The operating system refused, as on a full disk.'],
    internal_error: ['blocked', 'A fault in `symbi`. Please report it.'],
  },
  '[Projects](projects.md) and their files': {
    'project_not_found project_unreadable workspace_not_found': ['none', 'A directory is missing or cannot be listed.'],
    invalid_project: ['none', 'A control file has an error, which is listed with its own code.'],
    'project_exists file_exists file_edited': ['none', 'The command would overwrite your work.'],
    'file_unreadable file_encoding file_too_large too_deep toml_syntax json_syntax': ['none', 'A file cannot be read.'],
    'unknown_key missing_key duplicate_key wrong_type invalid_value': ['none', 'A key or its value is wrong.'],
    'inapplicable_key no_effect unsupported': ['none', 'A setting does nothing here, or in this release.'],
    'manifest_not_loaded policy_not_loaded not_a_control_file': ['none', "A file's name or place keeps it from being read."],
    'invalid_name reserved_name long_name agent_name_invalid phase_invalid': ['none', 'A name cannot be used.'],
    'duplicate_tool duplicate_agent duplicate_server': ['none', 'A name is declared twice.'],
    'no_time_zone restrictions_need_policy': ['none', 'The [scope](projects.md) may not mean what it seems to.'],
  },
  '[Manifests](manifests.md)': {
    'several_backends invalid_program': ['none', 'The manifest does not fix one thing to run.'],
    'unknown_type type_cycle looser_than_type invalid_default too_many_arguments input_schema_invalid': ['none', 'The arguments are declared wrongly.'],
    'invalid_pattern unanchored_pattern': ['none', 'A pattern cannot be used, or admits more than it seems to.'],
    'invalid_template unknown_placeholder ambiguous_placeholder unknown_argument misplaced_secret': ['none', 'A template or a reference is wrong.'],
    'invalid_condition constant_condition': ['none', 'A condition does not parse, or never varies.'],
    'unused_argument unmapped_value': ['none', 'An argument, or one of its values, changes nothing.'],
    'dangling_flag list_after_option': ['none', 'Some calls would give the program a malformed command line.'],
    'shell_syntax shell_script': ['none', 'Shell syntax that no shell reads, or a value that a shell would run.'],
    'unchecked_target unscoped_text free_text_decision': ['none', 'A value could get past the scope or a policy.'],
    'transport_header unescaped_body optional_in_path path_in_body': ['none', 'An [HTTP request](http.md) is declared unsoundly.'],
    example_failed: ['none', 'One of the examples is not judged as it expects.'],
  },
  'A call is refused': {
    'unknown_tool unknown_output': ['refused', 'There is no such tool, or no such truncated result.'],
    unknown_call: ['refused', 'The agent has no such [detached call](projects.md), or its result is no longer kept.'],
    call_lost: ['refused', 'The replica that had a detached call is gone. That call may have taken effect.'],
    'invalid_arguments invalid_argument': ['refused', "A call's values, or one value, do not fit the declared arguments."],
    'policy_no_permit policy_forbidden policy_error policy_request_invalid': ['refused', 'See [denials](policies.md).'],
    'capability_missing agent_policy_denied': ['refused', "[the agent's file](agents.md) does not allow it."],
    'out_of_scope scope_missing': ['refused', 'The target is outside the scope, or there is none.'],
    'approval_denied approval_expired approval_unavailable': ['refused', 'A person said no, did not answer or [could not be asked](approvals.md).'],
    'approval_invalid approval_not_found': ['none', 'An answer fits no waiting call.'],
    approval_forbidden: ['none', 'This person [may not approve](approvals.md) this call.'],
    webhook_unsent: ['none', 'The [notice](approvals.md) of a held call has not arrived.'],
    call_changed: ['refused', 'The call is no longer the one that was judged.'],
    unconfirmed_repeat: ['refused', 'The same call [may have taken effect](approvals.md) already.'],
    paused: ['varies', 'An operator has [paused](approvals.md) the call, before it ran or while it did.'],
    'rate_limited run_ended': ['refused', 'The tool is at its limit, or the run is over.'],
  },
  '[Policy files](policies.md)': {
    'policy_syntax policy_template policy_duplicate_id policy_mode_invalid': ['none', 'A policy does not load.'],
    'policy_tests_missing policy_test_not_loaded': ['none', 'There is no [test of the policies](policy-tests.md), or a file is not named as one.'],
    baseline_stale: ['none', 'The generated policies no longer match the manifests.'],
    'policy_unknown_action policy_unknown_resource policy_unknown_tool policy_unknown_tier policy_unknown_principal policy_unknown_value policy_unknown_attribute policy_missing_guard policy_wrong_type policy_never_equal policy_too_complex': ['none', 'See [checking](policies.md).'],
  },
  'Programs and [their output](results.md)': {
    'program_not_found program_not_executable interpreter_not_found cwd_not_found': ['blocked', 'Something that the program needs to start is missing.'],
    'arguments_too_long resources_exhausted spawn_failed': ['varies', 'The system did not start the program.'],
    'exit_code crashed tool_failed': ['varies', 'The program failed or was killed, or a native tool threw.'],
    'output_limit output_too_large': ['varies', 'There is too much output to take, or to parse.'],
    'output_file_missing output_unreadable output_unparsable parser_failed result_unusable': ['varies', 'The output cannot be read.'],
    output_undecodable: ['varies', "The output's charset is not known, or its bytes do not fit it."],
    'output_schema_invalid output_path_invalid': ['blocked', 'The schema of the output is wrong, or a path in `select`, `omit` or `facts`.'],
    history_full: ['varies', 'The [history](history.md) has no room for the facts of this result.'],
    output_schema_mismatch: ['varies', 'The output does not fit its schema, or lacks what `select` names.'],
    'evidence_unavailable evidence_altered': ['varies', 'The output cannot be stored, or has changed since.'],
  },
  '[File tools](manifests.md)': {
    path_protected: ['refused', 'The path is hidden, or is one that no tool may change.'],
    'path_not_found path_taken path_unusable': ['varies', 'Nothing is there, something is in the way, or the system refuses.'],
    'text_not_found text_ambiguous lines_not_found': ['varies', 'The file lacks the text or the lines, or has the text more than once.'],
    not_editable: ['varies', 'The file is not UTF-8 text, or is too large to edit.'],
    path_changed: ['refused', 'The file is no longer the one that was judged, or that the approver saw.'],
  },
  '[The sandbox](sandbox.md)': {
    sandbox_unavailable: ['blocked', 'The tier does not work here.'],
    image_missing: ['blocked', 'No container engine here has the image, and a call never pulls one.'],
    engine_failed: ['varies', 'The container engine failed, and not the program.'],
    sandbox_unsatisfied: ['none', 'The tier is below what an agent or a setting asks for.'],
    grant_refused: ['varies', 'A grant would expose too much.'],
    grant_unenforceable: ['blocked', 'This host cannot hold a program to one of its grants.'],
    'memory_limit process_limit': ['varies', 'The program went over `memory_mb` or `processes`, and was killed.'],
    hidden_path_changed: ['varies', 'A hidden path was made or replaced while the program ran, so it was killed.'],
    checkout_incomplete: ['varies', 'Git left a file as it was, since the sandbox protects it.'],
    unconfined: ['none', 'This host has no sandbox, and `required = false` lets tools run without one.'],
    unused_grant: ['none', 'A grant has no effect.'],
  },
  '[HTTP](http.md) and [outbound capabilities](http.md)': {
    'address_refused certificate_refused connection_failed': ['varies', 'Nothing was sent.'],
    'http_status redirect_refused connection_lost response_unreadable': ['varies', 'It was sent, and did not end well.'],
    outside_capability: ['refused', 'The capability does not cover this request.'],
    allowance_spent: ['blocked', 'The run has sent all the requests that it may.'],
    'authority_revoked too_many_runs': ['varies', 'The run has no authority to send requests.'],
    'profile_missing unknown_capability capability_mismatch unused_capability unknown_credential': ['none', 'The manifests and the profile do not agree.'],
    'invalid_origin invalid_certificate limit_exceeded': ['none', 'The profile cannot be used.'],
  },
  '[Credentials](credentials.md)': {
    credential_unavailable: ['blocked', 'A secret could not be had.'],
    variable_unset: ['none', 'A variable that a store needs is not set.'],
    login_failed: ['none', '`symbi login` could not sign in.'],
    credential_reflected: ['varies', 'A result held a secret, and was withheld.'],
    credential_exposed: ['none', 'Programs could read a secret.'],
    'secret_not_found secret_empty secret_invalid secret_key_invalid': ['none', 'The key or its value is missing or unfit.'],
    'store_invalid store_unreadable store_undecryptable': ['none', 'The store or its configuration cannot be read.'],
    'store_permissions store_not_encrypted store_without_tls': ['none', 'The store is not protected.'],
    'store_locked store_full': ['none', 'The file store cannot be written.'],
    'store_unreachable store_refused': ['none', 'Vault did not answer, or said no.'],
  },
  '[Terminal sessions](sessions.md)': {
    terminal_unavailable: ['varies', 'This machine gives no pseudo-terminal.'],
    'session_exited session_ended': ['varies', 'The session is over.'],
    session_not_found: ['none', 'There is no such session.'],
    incomplete_input: ['varies', 'A line is less than one statement.'],
    second_statement: ['none', 'A pattern admits more than one statement.'],
    invalid_child: ['none', 'A [child session](sessions.md) is declared wrongly.'],
    'child_not_live child_in_foreground': ['varies', 'The other session has the terminal.'],
    transcript_invalid: ['none', 'A transcript is missing or damaged.'],
  },
  '[The browser](browser.md)': {
    browser_not_found: ['blocked', 'Chromium is missing.'],
    'browser_unavailable browser_failed': ['varies', 'Chromium did not start, or refused a step.'],
    'navigation_failed download_refused no_history': ['varies', 'No page was loaded.'],
    'tab_not_found tab_closed tab_crashed page_unresponsive': ['varies', 'The tab is gone, or does not answer.'],
    'invalid_selector element_not_found element_unusable script_failed': ['varies', 'The step failed in the page.'],
    login_misplaced: ['varies', 'The field is not one that the [login](browser.md) may be put into.'],
    download_failed: ['varies', 'No download began, or it broke off or was too large.'],
    'dialog_open dialog_not_open': ['varies', 'The page waits for `handle_dialog`, or does not.'],
    'form_not_found form_invalid form_too_large form_changed': ['varies', 'The [form](browser.md) was not sent.'],
  },
  '[Upstream servers](mcp-servers.md) and [native tools](library.md#native-tools)': {
    'unknown_server wrapper_unmatched': ['none', 'A manifest names a server or a tool that is not there.'],
    upstream_unavailable: ['blocked', 'The server did not start.'],
    'upstream_error upstream_lost': ['varies', 'The server reported an error, or gave no valid answer.'],
    upstream_changed: ['varies', 'The tool differs from its [pin](mcp-servers.md), or was added after the server was pinned.'],
    upstream_tool_invalid: ['refused', 'The server lists the tool in a form that [cannot be served](mcp-servers.md).'],
    'native_invalid callback_missing': ['none', 'A module does not load, or lacks what a manifest names.'],
  },
  '[Importing](import.md)': {
    'invalid_openapi no_such_operation too_many_operations': ['none', 'The document or the selection cannot be used.'],
    'base_url_needed invalid_base_url': ['none', 'There is no usable server address.'],
    cannot_append: ['none', 'The settings or the manifests cannot be written.'],
  },
  '[Adopting servers](mcp-servers.md)': {
    'client_not_found client_ambiguous': ['none', 'There is no configuration to adopt or put back, or more than one.'],
  },
  '[Signing](signing.md)': {
    'signature_missing signature_invalid signature_expired': ['none', 'There is no valid signature.'],
    'file_added file_changed file_removed': ['none', 'The tools have changed since they were signed.'],
    'signature_unchecked types_unsigned': ['none', 'Something was not checked, or not read.'],
    'key_missing key_revoked discovery_failed': ['none', 'There is no key to trust.'],
    'key_changed domain_changed pin_unreadable': ['none', 'The signer is not the [pinned](signing.md) one, or the pin is damaged.'],
    'key_exists key_invalid key_exposed invalid_domain invalid_expiry nothing_to_sign file_unsignable': ['none', 'No key or signature was made.'],
  },
  '[Agents](agents.md) and [workers](agents.md)': {
    'agent_not_found no_agent_declared': ['none', 'The project does not declare the agent, or a file declares none.'],
    'invalid_agent agent_syntax agent_rule_unsupported': ['none', "The agent's file has a [fault](agents.md)."],
    'model_not_configured model_unreachable model_request_failed model_reply_invalid': ['none', 'The model gave no usable reply.'],
    'no_answer answer_cut_short reply_broken_off': ['none', 'The model stopped short of an answer.'],
    'turns_spent time_spent journal_full': ['none', 'A budget or a limit ended the run.'],
    tokens_spent: ['varies', 'The budget of tokens ended the run.'],
    too_many_calls: ['refused', 'Too many calls run, or wait for approval, at once.'],
    worker_not_configured: ['none', 'The project has no settings for a worker.'],
    worker_network_unavailable: ['blocked', 'The worker cannot be given a network of its own here.'],
    worker_failed: ['varies', 'The worker failed.'],
  },
  '[Journals](audit.md) and [recovery](audit.md)': {
    'state_unavailable state_insecure': ['none', 'The [state directory](projects.md) cannot be used, or is not private.'],
    journal_unavailable: ['blocked', 'The journal cannot be written.'],
    journal_record_too_large: ['varies', 'A record is past its limit.'],
    'journal_cut_short journal_swapped journal_unlisted register_invalid transcript_altered': ['none', 'A run is [not as it was recorded](audit.md).'],
    'checkpoint_invalid checkpoint_mismatch': ['none', 'A [checkpoint](audit.md) cannot be used, or the runs are not those that it was made of.'],
    'journal_not_found journal_unreadable journal_invalid journal_key_untrusted': ['none', 'A journal cannot be read, or does not verify.'],
    'audit_key_missing audit_key_invalid public_key_invalid': ['none', 'There is no usable key.'],
    'run_not_found run_ambiguous invocation_not_found': ['none', 'An id names nothing, or more than one run.'],
    export_failed: ['none', 'The files, or the output, cannot be written.'],
    cursor_invalid: ['none', 'The [cursor](audit.md) cannot be read or written.'],
    run_pruned: ['none', 'A run was pruned before `symbi audit tail` had sent all of it.'],
    'invocation_running invocation_unresolved invocation_mismatch invocation_pruned': ['none', 'The id is taken, so nothing was run.'],
    invocation_invalid: ['none', "An invocation's files do not verify."],
    'invocation_settled owner_unknown snapshot_stale review_invalid': ['none', 'The invocation was not reconciled.'],
  },
  '[The service](service.md)': {
    'listener_invalid log_level_invalid traces_invalid': ['none', 'A setting cannot be used.'],
    'token_invalid token_not_found wrong_role link_invalid foreign_host': ['none', 'The token, the link or the origin is not accepted.'],
    'sign_in_failed provider_unavailable': ['none', 'The [identity provider](service.md) refused, or could not be asked.'],
    'claims_invalid insufficient_scope': ['none', "A [JWT's](service.md) claims are not as the settings ask."],
    'invalid_request invalid_json body_too_large method_not_allowed': ['none', 'The request is malformed.'],
    'not_found screenshot_not_found': ['none', 'There is nothing at that address.'],
    'too_many_requests draining': ['none', 'Try later, or on another [replica](service.md).'],
    session_elsewhere: ['refused', 'The session lives on another replica.'],
    store_unavailable: ['blocked', "The service's store cannot be used."],
    'database_too_new database_url_missing database_url_invalid': ['none', 'The database or its URL does not fit.'],
    traces_unsent: ['none', 'The collector did not take some spans.'],
  },
} as const satisfies Record<string, Topic>;

type Words<Text> = Text extends `${infer First} ${infer Rest}` ? First | Words<Rest> : Text;

export type ListedCode = Words<{ [Name in keyof typeof CODES]: keyof (typeof CODES)[Name] }[keyof typeof CODES]>;

/** The outcome of a call that this code stops before dispatch. */
export function refusalOutcome(code: string): 'refused' | 'blocked' {
  const rows = Object.values<Topic>(CODES).flatMap((topic) => Object.entries(topic));
  return rows.some(([codes, [outcome]]) => outcome === 'blocked' && codes.split(' ').includes(code))
    ? 'blocked'
    : 'refused';
}
