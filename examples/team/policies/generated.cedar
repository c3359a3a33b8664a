// `symbi policy generate --write` rewrites this file. To change a policy, move it to another
// file and keep its @id: it is then left out of this one. Checksum: 1304bf6f5896c132

// Baseline policies, generated from each tool's risk tier.
// A call is denied unless a permit matches it, and a forbid overrides every permit.

// Risk tier info: any agent may call it.
@id("allow-list_files")
permit (principal, action == Action::"tool_call::list_files", resource)
when { resource.tool_name == "list_files" };

// Risk tier low: a call needs a human's approval.
@id("allow-publish")
permit (principal, action == Action::"tool_call::publish", resource)
when { resource.tool_name == "publish" && context.has_human_approval };

// Keeps a broader permit from waiving the approval.
@id("require-approval-publish")
forbid (principal, action == Action::"tool_call::publish", resource)
when { resource.tool_name == "publish" }
unless { context.has_human_approval };

// Risk tier low: any agent may call it.
@id("allow-read_file")
permit (principal, action == Action::"tool_call::read_file", resource)
when { resource.tool_name == "read_file" };

// Risk tier low: any agent may call it.
@id("allow-search_text")
permit (principal, action == Action::"tool_call::search_text", resource)
when { resource.tool_name == "search_text" };
