// `symbi policy generate --write` rewrites this file. To change a policy, move it to another
// file and keep its @id: it is then left out of this one. Checksum: 674a899e2e29d8f5

// Baseline policies, generated from each tool's risk tier.
// A call is denied unless a permit matches it, and a forbid overrides every permit.

// Risk tier low: a call needs a human's approval.
@id("allow-add_note")
permit (principal, action == Action::"tool_call::add_note", resource)
when { resource.tool_name == "add_note" && context.has_human_approval };

// Keeps a broader permit from waiving the approval.
@id("require-approval-add_note")
forbid (principal, action == Action::"tool_call::add_note", resource)
when { resource.tool_name == "add_note" }
unless { context.has_human_approval };

// Risk tier info: any agent may call it.
@id("allow-list_files")
permit (principal, action == Action::"tool_call::list_files", resource)
when { resource.tool_name == "list_files" };

// Risk tier low: any agent may call it.
@id("allow-list_notes")
permit (principal, action == Action::"tool_call::list_notes", resource)
when { resource.tool_name == "list_notes" };

// Risk tier low: any agent may call it.
@id("allow-read_file")
permit (principal, action == Action::"tool_call::read_file", resource)
when { resource.tool_name == "read_file" };

// Risk tier low: any agent may call it.
@id("allow-search_text")
permit (principal, action == Action::"tool_call::search_text", resource)
when { resource.tool_name == "search_text" };
