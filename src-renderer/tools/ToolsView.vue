<script setup lang="ts">
import {
  Bot,
  Bug,
  Download,
  EyeOff,
  FolderInput,
  History,
  PackageCheck,
  Replace,
  Scissors,
  Shrink,
  SlidersHorizontal,
} from '@lucide/vue'
import { computed } from 'vue'
import AppNotice from '../components/AppNotice.vue'
import ToneIcon from '../components/ToneIcon.vue'
import { failureText, t } from '../i18n.ts'
import AgentConfig from './AgentConfig.vue'
import CompactTool from './CompactTool.vue'
import ExportTool from './ExportTool.vue'
import LegacyTool from './LegacyTool.vue'
import PresetTool from './PresetTool.vue'
import RehomeTool from './RehomeTool.vue'
import RenameTool from './RenameTool.vue'
import RepackTool from './RepackTool.vue'
import ReportTool from './ReportTool.vue'
import ShrinkTool from './ShrinkTool.vue'
import { TOOL_GROUPS, useTools, type ToolId } from './tools.ts'
import WithdrawTool from './WithdrawTool.vue'

const TOOLS = {
  export: { icon: Download, view: ExportTool },
  report: { icon: Bug, view: ReportTool },
  shrink: { icon: Shrink, view: ShrinkTool },
  compact: { icon: Scissors, view: CompactTool },
  rename: { icon: Replace, view: RenameTool },
  withdraw: { icon: EyeOff, view: WithdrawTool },
  preset: { icon: SlidersHorizontal, view: PresetTool },
  rehome: { icon: FolderInput, view: RehomeTool },
  legacy: { icon: History, view: LegacyTool },
  repack: { icon: PackageCheck, view: RepackTool },
  agents: { icon: Bot, view: AgentConfig },
} satisfies Record<ToolId, unknown>

const tools = useTools()
const obstacle = computed(() => (['report', 'agents'].includes(tools.chosen) ? undefined : tools.session.failure))
</script>

<template>
  <div class="tools">
    <nav class="scroll list" :aria-label="t('tools.list')">
      <template v-for="(ids, group) in TOOL_GROUPS" :key="group">
        <p class="label group">{{ t(`tools.group.${group}`) }}</p>
        <button
          v-for="id in ids"
          :key="id"
          type="button"
          class="row item"
          :aria-current="id === tools.chosen"
          @click="tools.chosen = id"
        >
          <component :is="TOOLS[id].icon" :size="16" />
          <span class="grow truncate">{{ t(`tools.${id}.name`) }}</span>
          <template v-if="tools.findingsFor(id).length">
            <ToneIcon tone="warning" :size="14" />
            <span class="sr-only">{{ t('tools.suggested') }}</span>
          </template>
        </button>
      </template>
    </nav>
    <section :key="tools.chosen" class="scroll" tabindex="0" :aria-label="t(`tools.${tools.chosen}.name`)">
      <div class="page">
        <header class="stack intro">
          <h2>{{ t(`tools.${tools.chosen}.name`) }}</h2>
          <p class="muted">{{ t(`tools.${tools.chosen}.text`) }}</p>
        </header>
        <AppNotice v-if="obstacle" tone="warning">{{ failureText(obstacle) }}</AppNotice>
        <component :is="TOOLS[tools.chosen].view" v-else />
      </div>
    </section>
  </div>
</template>

<style scoped>
.tools {
  display: flex;
  flex: 1;
  height: 100%;
  min-height: 0;
  background: var(--bg);
}

.list {
  flex: 0 0 236px;
  padding: 0 var(--space-2) var(--space-2);
  border-right: 1px solid var(--border);
  background: var(--surface);
}

.group {
  padding: var(--space-3) 10px var(--space-1);
}

.item {
  width: 100%;
  height: var(--control);
  padding: 0 10px;
  border-radius: var(--radius);
  outline-offset: -2px;
}

.item:hover {
  background: var(--surface-hover);
}

.item[aria-current='true'] {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}

.page {
  max-width: 760px;
  margin: 0;
  padding-block: clamp(12px, 3vh, 24px);
}

.intro {
  gap: var(--space-1);
}
</style>
