import { availableParallelism, cpus, totalmem, type } from 'node:os'

/** Loaded one by one: on Linux a child's peak memory starts from its parent's, so the large ones come last. */
const SECTIONS: Record<string, () => Promise<{ measure(): void | Promise<void> }>> = {
  shape: () => import('./sections/shape.ts'),
  diagnose: () => import('./sections/diagnose.ts'),
  cache: () => import('./sections/cache.ts'),
  repair: () => import('./sections/repair.ts'),
  batch: () => import('./sections/batch.ts'),
  growth: () => import('./sections/growth.ts'),
  bombs: () => import('./sections/bombs.ts'),
  huge: () => import('./sections/huge.ts'),
  commands: () => import('./sections/commands.ts'),
  mcp: () => import('./sections/mcp.ts'),
  health: () => import('./sections/health.ts'),
  start: () => import('./sections/start.ts'),
  window: () => import('./sections/window.ts'),
}

const asked = process.argv.slice(2)
if (asked.some((name) => !Object.hasOwn(SECTIONS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(SECTIONS).join(' | ')}]...`)
  process.exit(2)
}

const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${type()}, Node ${process.versions.node}`)
for (const [name, load] of Object.entries(SECTIONS)) {
  if (asked.length > 0 && !asked.includes(name)) continue
  console.log(`\n## ${name}`)
  await (await load()).measure()
}
