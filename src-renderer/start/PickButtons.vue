<script setup lang="ts">
import { FileText, FolderOpen } from '@lucide/vue'
import AppButton from '../components/AppButton.vue'
import { t } from '../i18n.ts'
import { useOpener } from './opener.ts'

defineProps<{ prominent?: boolean }>()
const opener = useOpener()
</script>

<template>
  <AppButton :variant="prominent ? 'primary' : 'default'" :icon="FolderOpen" @click="opener.pick('folder')">
    {{ t('start.pickFolder') }}
  </AppButton>
  <AppButton :icon="FileText" @click="opener.pick('file')">{{ t('start.pickFile') }}</AppButton>
</template>
