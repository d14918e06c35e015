import type { clients as english } from '../en/clients';
import type { Texts } from '../texts';

export const clients: Texts<typeof english> = {
  label: 'Client',
  fixed: 'Ein Lauf behält seinen Client.',
  obstacle: {
    java: 'Der Java-Client braucht ein JDK ab 17 dort, wo acklab läuft. Unter Debian und Ubuntu: apt install default-jdk-headless maven.',
    maven:
      'Der Java-Client braucht Maven dort, wo acklab läuft, um einmal geladen zu werden. Unter Debian und Ubuntu: apt install maven.',
    python:
      'librdkafka braucht Python ab 3.10 mit venv dort, wo acklab läuft. Unter Debian und Ubuntu: apt install python3-venv.',
    seat: 'In einem Raum startet nur die Kursleitung {client}.',
  },
  lesson: 'Läuft mit {client}',
  lessonBarred: 'Braucht {client}, das hier nicht läuft',
  fetching: 'Der Client wird geladen, nur dieses eine Mal…',
  runOnJava: 'Mit Java ausführen',
  three: 'Eine Störung, drei Clients',
  inMatrix: 'Zeilen mit Java oder librdkafka brauchen echte Zeit und warten auf einen Klick.',
};
