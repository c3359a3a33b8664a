// Baseline policies, generated from each tool's risk tier.
// A call is denied unless a permit matches it, and a forbid overrides every permit.

// Risk tier low: any agent may call it.
@id("allow-delete_file")
permit (principal, action == Action::"tool_call::delete_file", resource)
when { resource.tool_name == "delete_file" };

// Risk tier low: any agent may call it.
@id("allow-edit_file")
permit (principal, action == Action::"tool_call::edit_file", resource)
when { resource.tool_name == "edit_file" };

// Risk tier low: any agent may call it.
@id("allow-move_file")
permit (principal, action == Action::"tool_call::move_file", resource)
when { resource.tool_name == "move_file" };

// Risk tier low: any agent may call it.
@id("allow-write_file")
permit (principal, action == Action::"tool_call::write_file", resource)
when { resource.tool_name == "write_file" };
