<script setup lang="ts">
import { X } from '@lucide/vue'
import AppButton from '../components/AppButton.vue'
import AppNotice from '../components/AppNotice.vue'
import { failureText, t } from '../i18n.ts'
import { useOpener } from './opener.ts'

const opener = useOpener()
</script>

<template>
  <AppNotice v-if="opener.failure" role="alert" tone="error" :title="t('start.notOpened')">
    {{ failureText(opener.failure) }}
    <template #actions>
      <AppButton variant="ghost" :icon="X" :label="t('components.close')" @click="opener.failure = undefined" />
    </template>
  </AppNotice>
</template>
