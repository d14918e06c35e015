import { type ComponentProps, type ReactNode, useRef } from 'react';
import { Button } from './button';

interface FileButtonProps extends ComponentProps<typeof Button> {
  onFiles(files: [File, ...File[]]): void;
  multiple?: boolean;
  /** All the files of one folder, each with its `webkitRelativePath`. */
  takesFolder?: boolean;
}

export function FileButton({ onFiles, multiple, takesFolder, ...rest }: FileButtonProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple={multiple}
        {...(takesFolder && { webkitdirectory: '' })}
        hidden
        onChange={({ target }) => {
          const [first, ...others] = target.files ?? [];
          if (first) onFiles([first, ...others]);
          // Or the same file could not be chosen again.
          target.value = '';
        }}
      />
    </>
  );
}
