import { WorkbenchError } from '#shared/failures/index.ts'
import type { Store } from '../../mcp/tool.ts'
import { isPath, type Cli } from '../cli.ts'
import { EXIT, type CliCommand } from '../command.ts'
import { lastRepair } from '../receipts.ts'

/** A model names sessions by id alone, and so reaches nothing outside the chosen store. */
function storeOf(cli: Cli): Store {
  function asId(name: string): string {
    if (isPath(name)) throw new WorkbenchError('no-such-session', { name, path: cli.root })
    return name
  }
  return {
    workbench: cli.workbench,
    list: () => cli.openRoot(),
    session: (id) => cli.openSession(asId(id)),
    lastRepair: async (id) => lastRepair(cli, await cli.workbench.receipts(), asId(id)),
  }
}

export const command: CliCommand<{ config?: boolean }> = {
  summary: {
    en: 'serve the agent tools to DSH over stdio (MCP)',
    'zh-CN': '通过 stdio 向 DSH 提供智能体工具（MCP）',
  },
  options: {
    '--config': { en: "print the entry for DSH's cordis.patch.yml", 'zh-CN': '输出可写入 DSH cordis.patch.yml 的配置' },
  },
  async run(cli, _, { config }) {
    if (config) {
      const { mcpConfig } = await import('../../service/mcp-config.ts')
      const yaml = mcpConfig(process.argv[1]!, (await cli.openRoot()).location)
      cli.print({ yaml }, () => yaml.trimEnd().split('\n'))
    } else {
      await (await import('../../mcp/server.ts')).serve(storeOf(cli))
    }
    return EXIT.healthy
  },
}
