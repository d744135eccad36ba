<script setup lang="ts">
import type { Failure, FailureCode } from '#shared/failures/index.ts'
import { useSettings } from '../app/settings.ts'
import { t } from '../i18n.ts'

/** Shows nothing when quitting DSH would not help. */
defineProps<{ reason: Failure }>()

const HELD_BY_DSH: FailureCode[] = ['session-busy', 'recently-written', 'old-dsh-running', 'dsh-running']

const { platform } = useSettings().startup
const system = platform === 'win32' || platform === 'darwin' ? platform : 'linux'
</script>

<template>
  <div v-if="HELD_BY_DSH.includes(reason.code)">
    <p class="lead">{{ t('wizard.quit.lead') }}</p>
    <ul>
      <li>{{ t(`wizard.quit.${system}`) }}</li>
      <li>{{ t('wizard.quit.terminal') }}</li>
    </ul>
  </div>
</template>

<style scoped>
.lead {
  font-weight: 500;
}

ul {
  margin: var(--space-1) 0;
  padding-left: 18px;
}
</style>
