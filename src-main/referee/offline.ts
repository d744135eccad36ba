/* eslint-disable no-restricted-imports -- these modules are imported to switch them off */
import childProcess from 'node:child_process'
import dgram from 'node:dgram'
import dns from 'node:dns'
import { syncBuiltinESMExports } from 'node:module'
import net from 'node:net'

function refuse(): never {
  throw new Error('The referee may not use the network or start programs.')
}

function disable(owner: object, names: RegExp): void {
  for (const name of Object.getOwnPropertyNames(owner)) if (names.test(name)) Reflect.set(owner, name, refuse)
}

/** Keeps an installed DSH's packages from calling out, say for telemetry. It is no sandbox against hostile code. */
export function goOffline(): void {
  disable(net.Socket.prototype, /^connect$/)
  disable(net.Server.prototype, /^listen$/)
  disable(dgram.Socket.prototype, /^(bind|connect|send)$/)
  for (const owner of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
    disable(owner, /^(lookup|resolve|reverse)/)
  }
  disable(childProcess, /^(exec|fork|spawn)/)
  syncBuiltinESMExports()
}
