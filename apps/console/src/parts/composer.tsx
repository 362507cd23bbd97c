import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { count } from "../words/text.ts";
import { Busy, Failure } from "./states.tsx";

/** A message box. It keeps what was typed until `send` has succeeded, and comes into view as `messages` grows. */
export function Composer(props: {
  busy: string;
  draft?: string | undefined;
  most: number;
  messages: number;
  send(text: string): Promise<unknown>;
}): ReactNode {
  const { most, messages } = props;
  const [text, setText] = useState(props.draft ?? "");
  const sending = useMutation({ mutationFn: props.send, onSuccess: () => setText("") });
  const { length } = text.trim();
  const canSend = !sending.isPending && length > 0 && length <= most;

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (messages > 0) form.current?.scrollIntoView({ block: "nearest" });
  }, [messages]);

  function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.form?.requestSubmit();
  }

  return (
    <form
      ref={form}
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        if (canSend) sending.mutate(text.trim());
      }}
    >
      <label>
        Message
        <textarea
          rows={2}
          value={text}
          readOnly={sending.isPending}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={sendOnEnter}
        />
      </label>
      <button type="submit" className="primary" aria-disabled={!canSend}>
        Send
      </button>
      {length > most && (
        <p className="note bad" role="alert">
          This has {count(length, "character")}, and a message may have {most.toLocaleString("en-US")}.
          Shorten it.
        </p>
      )}
      {sending.isPending && <Busy>{props.busy}</Busy>}
      {sending.error && <Failure error={sending.error} />}
    </form>
  );
}

export function Bubble(props: { author: string; isOwn?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className={props.isOwn ? "bubble own" : "bubble"}>
      <small>{props.author}</small>
      {props.children}
    </div>
  );
}
