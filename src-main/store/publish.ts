import { basename, dirname, join } from 'node:path'
import { WorkbenchError } from '#shared/failures/index.ts'
import type { Progress, RewriteRecord } from '#shared/plans.ts'
import { BUILT_IN_JUDGE, type Judge } from '#shared/sessions.ts'
import type { Plan } from '../repair/plan.ts'
import { stagePlan } from '../repair/stage.ts'
import { disk, type Attributes } from './disk.ts'
import { attributesOf } from './durable.ts'
import { samePlace } from './files.ts'
import { QUIET_MS } from './guard.ts'
import type { Kept } from './steps.ts'
import type { Transaction } from './transaction.ts'

export interface StagedFile {
  path: string
  /** The name it will have in the store. */
  name: string
}

export interface RepairHooks {
  /** Takes effect until publishing begins. */
  signal?: AbortSignal
  onStep?(step: Progress['step']): void
  /** A second opinion on the file before it is published. It throws to refuse. */
  judge?(staged: StagedFile): Promise<Judge | undefined>
  /** Writes and proves the staged log in a later format, to be published beside the untouched original. */
  successor?: { version: number; write(staged: StagedFile, outPath: string): Promise<void> }
}

export interface Staged {
  content: Kept
  rewrite: RewriteRecord
  judge: Judge
}

function assertNotCancelled({ signal }: RepairHooks): void {
  if (signal?.aborted) throw new WorkbenchError('cancelled')
}

export function enter(step: Progress['step'], hooks: RepairHooks): void {
  assertNotCancelled(hooks)
  hooks.onStep?.(step)
}

/** The log keeps the time of its last conversation, to the millisecond but one, so it is not taken for one in use. */
function attributesAfterRepair(source: string): Attributes {
  const attributes = attributesOf(source)
  return { ...attributes, modifiedAt: Math.min(attributes.modifiedAt + 1, Date.now() - QUIET_MS - 2000) }
}

/** Writes a plan's result into the backup folder, where it is read back, checked, proven and judged. */
export async function stage(transaction: Transaction, plan: Plan, name: string, hooks: RepairHooks): Promise<Staged> {
  const path = transaction.stagingPath(name)
  enter('writing', hooks)
  const rewrite = await stagePlan(plan, {
    path,
    name,
    write(chunk): void {
      assertNotCancelled(hooks)
      disk.append(path, chunk)
    },
    finish: () => enter('verifying', hooks),
  })
  const judge = (await hooks.judge?.({ path, name })) ?? BUILT_IN_JUDGE
  return { content: transaction.keepStaged(path, attributesAfterRepair(plan.file.path)), rewrite, judge }
}

interface Placed {
  path: string
  /** Its session folder, when it has one. */
  folder?: string
  older: string[]
}

/** Adds the steps that bring a log, with new content if given, to `target`. Its folder goes along where it can. */
export function place(transaction: Transaction, log: Placed, target: string, content?: Kept, backup?: Kept): void {
  const { path, folder } = log
  const destination = dirname(target)
  const stays = samePlace(dirname(path), destination)
  const whole = folder !== undefined && !stays && !transaction.lookAt(destination)
  const next = join(stays || whole ? dirname(path) : destination, basename(target))
  if (content && next === path) transaction.replace(path, content, backup)
  else if (content) {
    transaction.create(next, content)
    transaction.replace(path, undefined, backup)
  } else if (next !== path) transaction.move(path, next)

  if (whole) transaction.move(folder, destination)
  else if (!stays) {
    for (const older of log.older.filter((file) => transaction.lookAt(file))) {
      transaction.move(older, join(destination, basename(older)))
    }
  }
}

/** The session and project folders around these files, for `Work.folders`. */
export function foldersAround(files: string[], root: string | undefined): string[] {
  const sessions = files.map(dirname)
  const projects = sessions.map(dirname).filter((project) => root !== undefined && dirname(project) === root)
  return [...new Set([...sessions, ...projects])].filter((folder) => folder !== root)
}
