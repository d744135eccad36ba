import { asArray, asObject, isObject, isText, type Json, type JsonObject } from '#shared/json.ts'
import { readJson, realPath } from './files.ts'
import type { Errand } from './journal.ts'
import { workspaceFile } from './layout.ts'

export type Membership = Extract<Errand, { kind: 'workspace' }>

const tableOf = (registry: Json | undefined): JsonObject => asObject(asObject(asObject(registry).tables).workspaces)
const textsOf = (list: Json | undefined): string[] => asArray(list).filter(isText)

export const formatRegistry = (registry: Json): string => `${JSON.stringify(registry, null, 2)}\n`

/** DSH's workspace registry, which groups the sessions of the sidebar. An absent or broken one reads as empty. */
export class Registry {
  readonly value: Json | undefined
  readonly archived: Set<string>
  /** Workspace id by folder. */
  readonly folders = new Map<string, string>()
  private readonly owners = new Map<string, string>()
  private readonly resolved = new Map<string, string>()

  constructor(home: string | undefined) {
    this.value = home === undefined ? undefined : readJson(workspaceFile(home))
    this.archived = new Set(textsOf(asObject(asObject(this.value).global).archivedSessionIds))
    for (const [id, workspace] of Object.entries(tableOf(this.value))) {
      const { path, sessionIds } = asObject(workspace)
      if (isText(path)) this.folders.set(path, id)
      for (const session of textsOf(sessionIds)) this.owners.set(session, id)
    }
  }

  ownerOf(id: string): string | undefined {
    return this.owners.get(id)
  }

  workspaceAt(cwd: string | undefined): string | undefined {
    if (cwd === undefined || this.folders.size === 0) return undefined
    const real = this.resolved.get(cwd) ?? realPath(cwd)
    this.resolved.set(cwd, real)
    return this.folders.get(real)
  }

  /** What puts a session into the workspace of its folder, if it is not there. A child belongs to none. */
  placing({ id, cwd, origin }: { id: string; cwd?: string; origin?: unknown }): Membership[] {
    const [from, to] = [this.ownerOf(id), this.workspaceAt(cwd)]
    return to === undefined || from === to || origin === 'subagent' ? [] : [{ kind: 'workspace', id, from, to }]
  }
}

/** A session that the user has put somewhere else meanwhile stays there. */
export function withMemberships(registry: Json, changes: Membership[]): Json {
  const result = structuredClone(registry)
  const table = tableOf(result)
  const membersOf = (workspace: string): Json[] => asArray(asObject(table[workspace]).sessionIds)
  const owners = new Map(Object.keys(table).flatMap((workspace) => membersOf(workspace).map((id) => [id, workspace])))
  for (const { id, from, to } of changes) {
    const owner = owners.get(id)
    if (owner !== undefined && owner !== from) continue
    if (owner !== undefined) membersOf(owner).splice(membersOf(owner).indexOf(id), 1)
    if (to !== undefined) membersOf(to).push(id)
  }
  return result
}

/** The registry as DSH would accept it, or undefined if too little of it is left. A sound one comes back equal. */
export function mendedRegistry(registry: Json | undefined): Json | undefined {
  if (!isObject(registry) || !isObject(registry.tables)) return undefined
  const result = structuredClone(registry)
  const table = tableOf(result)
  const ids = Object.keys(table)
  // Before its first start DSH has written no state.
  if (ids.length > 0 || (result.global ?? null) !== null) {
    const state = (result.global = { ...asObject(result.global) })
    if (typeof state.initialized !== 'boolean') state.initialized = ids.length > 0
    if (!Array.isArray(state.workspaceIds)) state.workspaceIds = ids
  }
  const owned = new Set<Json>()
  for (const workspace of Object.values(table).filter(isObject)) {
    const members = asArray(workspace.sessionIds)
    workspace.sessionIds = members.filter((id) => isText(id) && !owned.has(id) && owned.add(id))
  }
  return result
}
