export const clients = {
  label: 'Client',
  fixed: 'A run keeps its client.',
  obstacle: {
    java: 'The Java client needs a JDK 17 or later where acklab runs. On Debian and Ubuntu: apt install default-jdk-headless maven.',
    maven:
      'The Java client needs Maven where acklab runs, to fetch it once. On Debian and Ubuntu: apt install maven.',
    python:
      'librdkafka needs Python 3.10 or later, with venv, where acklab runs. On Debian and Ubuntu: apt install python3-venv.',
    seat: 'In a room, only the presenter runs {client}.',
  },
  lesson: 'Runs on {client}',
  lessonBarred: 'Needs {client}, which cannot run here',
  fetching: 'Fetching the client, only this once…',
  runOnJava: 'Run this on Java',
  three: 'Same fault, three clients',
  inMatrix: 'Rows on Java or librdkafka take real time, and wait for a click.',
} as const;
