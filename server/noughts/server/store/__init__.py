"""All that knows Redis: one small class for each subject, over one batcher and one Lua script."""
