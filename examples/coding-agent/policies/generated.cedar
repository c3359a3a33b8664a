// `symbi policy generate --write` rewrites this file. To change a policy, move it to another
// file and keep its @id: it is then left out of this one. Checksum: 9aff65993d82dc1b

// Baseline policies, generated from each tool's risk tier.
// A call is denied unless a permit matches it, and a forbid overrides every permit.

// Risk tier low: any agent may call it.
@id("allow-count_lines")
permit (principal, action == Action::"tool_call::count_lines", resource)
when { resource.tool_name == "count_lines" };

// Risk tier info: any agent may call it.
@id("allow-list_files")
permit (principal, action == Action::"tool_call::list_files", resource)
when { resource.tool_name == "list_files" };

// Risk tier low: any agent may call it.
@id("allow-read_file")
permit (principal, action == Action::"tool_call::read_file", resource)
when { resource.tool_name == "read_file" };

// Risk tier low: any agent may call it.
@id("allow-search_text")
permit (principal, action == Action::"tool_call::search_text", resource)
when { resource.tool_name == "search_text" };
