import { Store, useStore } from '@/components/shell/store';
import { maskHosts } from '@/lib/present/mask-hosts';

/** Like the checked file, it lives in this tab's memory, and outlasts a visit to another page. */
const presentation = new Store({ running: false, step: 0 });

export function usePresentation(): { running: boolean; step: number } {
  return useStore(presentation);
}

export function beginPresentation(): void {
  presentation.update({ running: true });
}

export function goToStep(step: number): void {
  presentation.update({ step });
}

export function endPresentation(): void {
  presentation.update({ running: false, step: 0 });
}

/** How another page shows the checked file's text: without its hosts, while a presentation runs. */
export function useShown(): (text: string) => string {
  return usePresentation().running ? maskHosts : (text) => text;
}
