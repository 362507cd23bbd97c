// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Action, Signature, Verdict} from "./Types.sol";

/// @title Agents' histories, and requests made on chain
interface IInteractionLedger {
    enum Outcome {
        None,
        Pending,
        Answered,
        Approved,
        Rejected,
        Refused,
        Expired
    }

    struct Entry {
        bytes32 record;
        address executor;
    }

    /// @dev The tip goes to the executor of the commit's `entry`, which a refusal ignores.
    struct Settlement {
        uint256 requestId;
        Outcome outcome;
        uint16 entry;
    }

    /// @dev Holds at most one verdict. With no entries, it may hold refusals and nothing else.
    struct Commit {
        uint256 agentId;
        uint40 validUntil;
        Entry[] entries;
        Verdict[] verdicts;
        Settlement[] settlements;
        bytes publication;
    }

    /// @dev An empty `key` makes it a question; any other makes it a proposal.
    struct Ask {
        uint256 agentId;
        bytes32 session;
        string text;
        string key;
        Action action;
        uint16 toleranceBps;
        uint40 deadline;
    }

    /// @dev `seq` is the interaction that settled it, or 0.
    struct Request {
        uint256 agentId;
        address asker;
        uint40 deadline;
        uint40 blockNumber;
        Outcome outcome;
        uint256 tip;
        uint64 seq;
        bool reclaimed;
    }

    event Interaction(uint256 indexed agentId, uint64 indexed seq, address indexed executor, bytes32 record);
    event Published(uint256 indexed agentId, uint64 firstSeq, bytes publication);
    event Requested(
        uint256 indexed agentId, uint256 indexed requestId, address indexed asker, Ask ask, uint256 tip
    );
    event Settled(uint256 indexed agentId, uint256 indexed requestId, Outcome outcome, uint64 seq);
    event Reclaimed(uint256 indexed agentId, uint256 indexed requestId, uint256 tip);
    event Withdrawn(address indexed executor, address to, uint256 amount);

    error CertificateExpired(uint40 validUntil);
    error InvalidCertificate(bytes32 digest);
    error EmptyCommit();
    error TooManyVerdicts(uint256 count);
    error DeadlinePassed(uint40 deadline);
    error InvalidAsk();
    error InvalidSettlement(uint256 requestId);
    error RequestNotPending(uint256 requestId, Outcome outcome);
    error NotAsker(uint256 requestId, address caller);
    error NotReclaimable(uint256 requestId);
    error NothingToWithdraw(address executor);
    error InvalidRecipient();

    /// @notice Extends an agent's history under its committee's signature. Anyone may relay it.
    function commit(Commit calldata batch, Signature calldata signature) external;

    /// @notice Commits, and executes the verdict's action if it may run unattended.
    /// @dev Reverts whole if the action does, so that gas estimation cannot starve the action.
    function commitAndExecute(Commit calldata batch, Signature calldata signature) external;

    /// @notice Asks an agent. The ETH sent is a tip for the executor whose answer is chosen.
    function request(Ask calldata ask) external payable returns (uint256 requestId);

    /// @notice Returns the tip of a refused or expired request to its asker.
    function reclaim(uint256 requestId) external;

    /// @notice Sends all the caller's tips to `to`.
    function withdraw(address payable to) external;

    /// @notice The number of interactions in a history, and the hash that covers them.
    function historyOf(uint256 agentId) external view returns (uint64 length, bytes32 head);

    /// @notice What the committee must sign for `batch` to extend the current head in the current epoch.
    function certificateDigest(Commit calldata batch) external view returns (bytes32);

    /// @notice A request with its live outcome; all zero if there is none.
    function getRequest(uint256 requestId) external view returns (Request memory);

    /// @notice A request's outcome: `Expired` once it is past its deadline unsettled.
    function outcomeOf(uint256 requestId) external view returns (Outcome);

    /// @notice Request IDs run from 1 to this.
    function totalRequests() external view returns (uint256);

    /// @notice What an executor may withdraw.
    function tipsOf(address executor) external view returns (uint256);
}
