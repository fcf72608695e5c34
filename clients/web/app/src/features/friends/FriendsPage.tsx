import type { ComponentChildren } from "preact";
import type { Friend, User } from "wyrmhall-client";
import { me } from "../../session/client";
import { friendList, friendsError } from "../../session/friends";
import { PeopleSearch } from "../../session/PeopleSearch";
import { Pending } from "../../ui/Pending";
import { PersonRow } from "../../ui/PersonRow";
import { Section } from "../../ui/Section";
import { useTitle } from "../../ui/useTitle";
import { ChallengeButton } from "../challenges";
import { PartyInviteButton, PartyPanel } from "../parties";
import { PlayerButton } from "../people";
import { Answers } from "./FriendActions";
import { FriendButton } from "./FriendButton";
import { FriendStatus, WatchButton } from "./FriendStatus";
import "./friends.css";

export default function FriendsPage() {
  useTitle("Friends");
  const list = friendList.value;
  return (
    <div class="page medium friends-page">
      <h1>Friends</h1>
      <PartyPanel />
      <Requests
        title="Asking to be your friend"
        users={list?.incoming}
        actions={(user) => <Answers user={user} />}
      />
      <section class="panel" aria-label="Find people">
        <PeopleSearch
          label="Find someone by name"
          actions={(user) => (
            <>
              <FriendButton user={user} />
              <PlayerButton user={user} />
            </>
          )}
        />
      </section>
      <Section title="Your friends">
        {list ? <FriendRows friends={list.friends} /> : <Pending error={friendsError.value} />}
      </Section>
      <Requests
        title="Waiting for their answer"
        users={list?.outgoing}
        actions={(user) => <FriendButton user={user} />}
      />
      {!me.value?.registered && (
        <p class="help">
          You are a guest, known only to this browser. <a href="/account">Register or sign in</a>,
          and your friends come with you.
        </p>
      )}
    </div>
  );
}

function FriendRows({ friends }: { friends: Friend[] }) {
  if (!friends.length) {
    return <p class="muted">None yet. Find someone by name, or add them after a game.</p>;
  }
  const onlineFirst = [...friends].sort((a, b) => Number(b.online) - Number(a.online));
  return (
    <ul>
      {onlineFirst.map((friend) => (
        <PersonRow
          key={friend.user.id}
          user={friend.user}
          detail={<FriendStatus friend={friend} />}
        >
          <WatchButton friend={friend} />
          <ChallengeButton user={friend.user} />
          {friend.online && !friend.playing && <PartyInviteButton user={friend.user} />}
          <PlayerButton user={friend.user} />
        </PersonRow>
      ))}
    </ul>
  );
}

interface RequestsProps {
  title: string;
  users?: User[];
  actions(user: User): ComponentChildren;
}

function Requests({ title, users, actions }: RequestsProps) {
  if (!users?.length) return null;
  return (
    <Section title={title}>
      <ul>
        {users.map((user) => (
          <PersonRow key={user.id} user={user}>
            {actions(user)}
            <PlayerButton user={user} />
          </PersonRow>
        ))}
      </ul>
    </Section>
  );
}
