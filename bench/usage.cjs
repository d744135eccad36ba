// Loaded first into a measured process: at exit it reports the peak memory of all threads, in bytes.
if (process.getBuiltinModule('node:worker_threads').isMainThread) {
  process.on('exit', () => process.getBuiltinModule('node:fs').writeSync(3, `${process.resourceUsage().maxRSS * 1024}`))
}
