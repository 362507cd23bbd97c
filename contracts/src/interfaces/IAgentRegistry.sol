// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC721} from "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import {IERC6551Registry} from "erc6551/interfaces/IERC6551Registry.sol";
import {ICommittees} from "./ICommittees.sol";

/// @title Agents: who owns them, what defines them and who certifies them
/// @dev Only an agent's owner may change it. ERC-721 operators may not.
interface IAgentRegistry is IERC721 {
    enum Role {
        Facilitator,
        Expert,
        Clone,
        Human
    }

    /// @dev A human has no definition or committee. A clone `speaksFor` a human, whose holder is the
    /// caller or has signed `consent`.
    struct MintParams {
        address owner;
        string label;
        Role role;
        bytes32 definitionHash;
        uint32 committeeId;
        string description;
        uint256 speaksFor;
        bytes consent;
    }

    /// @dev `definitionHash` is zero from a transfer until the new owner sets one.
    struct Agent {
        address owner;
        address account;
        string label;
        Role role;
        bytes32 definitionHash;
        uint32 committeeId;
        uint32 epoch;
        uint32 transfers;
        bool paused;
        string description;
        uint256 speaksFor;
    }

    /// @notice What a commit or an execution needs to know, cheap to read.
    /// @dev `consented` is false only for a clone whose consent has lapsed.
    struct Standing {
        uint32 committeeId;
        uint32 epoch;
        uint32 transfers;
        Role role;
        bool paused;
        bool consented;
    }

    event AgentMinted(
        uint256 indexed agentId,
        address indexed owner,
        string label,
        Role role,
        bytes32 definitionHash,
        uint32 committeeId,
        uint256 speaksFor
    );
    event AgentTransferred(uint256 indexed agentId, address indexed owner, uint32 epoch);
    event DefinitionSet(uint256 indexed agentId, bytes32 indexed hash, uint32 epoch);
    event DefinitionPublished(uint256 indexed agentId, bytes32 indexed hash, bytes body);
    event CommitteeSet(uint256 indexed agentId, uint32 indexed committeeId, uint32 epoch);
    event DescriptionSet(uint256 indexed agentId, string description);
    event Paused(uint256 indexed agentId);
    event Resumed(uint256 indexed agentId);
    event ConsentGiven(uint256 indexed agentId, uint256 indexed humanId);
    event ConsentWithdrawn(uint256 indexed agentId, uint256 indexed humanId, uint32 epoch);
    event ConsentSignaturesVoided(uint256 indexed agentId);

    error UnknownAgent(uint256 agentId);
    error UnknownCommittee(uint32 committeeId);
    error NotOwner(uint256 agentId, address caller);
    error NotRegistrar(address caller);
    error InvalidLabel(string label);
    error LabelTaken(string label, uint256 agentId);
    error DefinitionRequired(uint256 agentId);
    error DefinitionMismatch(bytes32 expected, bytes32 actual);
    error AgentPaused(uint256 agentId);
    error AgentIsHuman(uint256 agentId);
    error NotHuman(uint256 agentId);
    error NotClone(uint256 agentId);
    error InvalidConsent(uint256 humanId);
    error ConsentLapsed(uint256 agentId);
    error OwnershipCycle(uint256 agentId, address to);

    /// @notice Mints a named agent. The caller must be a registrar unless the registry is open.
    function mint(MintParams calldata params) external returns (uint256 agentId);

    /// @notice Sets the definition and starts a new epoch. Nothing else ends the pause after a transfer.
    function setDefinition(uint256 agentId, bytes32 hash) external;

    /// @notice Puts the body of the current definition in a log, for a public agent.
    function publishDefinition(uint256 agentId, bytes calldata body) external;

    /// @notice Moves the agent to another committee and starts a new epoch.
    function setCommittee(uint256 agentId, uint32 committeeId) external;

    /// @notice Sets the text that the registration file shows.
    function setDescription(uint256 agentId, string calldata description) external;

    /// @notice Stops commits and executions until `resume`.
    function pause(uint256 agentId) external;

    /// @notice Undoes `pause`.
    function resume(uint256 agentId) external;

    /// @notice Lets a clone speak for the caller's human agent again, provided that `cloneOwner` holds it.
    function giveConsent(uint256 cloneId, address cloneOwner) external;

    /// @notice Stops a clone speaking for the caller's human agent, and starts a new epoch for the clone.
    function withdrawConsent(uint256 cloneId) external;

    /// @notice Voids every unused `Consent` that was signed with the current nonce.
    function voidConsentSignatures(uint256 humanId) external;

    /// @notice Deploys the agent's account if it has no code yet. Anyone may call it.
    function deployAccount(uint256 agentId) external returns (address account);

    /// @notice Everything about an agent.
    function getAgent(uint256 agentId) external view returns (Agent memory);

    /// @notice Whether the agent may act, and under which committee and epoch.
    function standingOf(uint256 agentId) external view returns (Standing memory);

    /// @notice The human that a clone speaks for, or 0.
    function humanOf(uint256 agentId) external view returns (uint256);

    /// @notice Whether the agent is a clone with its human's live consent.
    function hasConsent(uint256 cloneId) external view returns (bool);

    /// @notice The nonce that the human's next `Consent` must carry.
    function consentNonce(uint256 humanId) external view returns (uint256);

    /// @notice The agent with this label, or 0.
    function agentIdOf(string calldata label) external view returns (uint256);

    /// @notice The agent's ERC-6551 account, which can be funded before it is deployed.
    function accountOf(uint256 agentId) external view returns (address);

    /// @notice IDs run from 1 to this.
    function totalAgents() external view returns (uint256);

    /// @notice The ENS name under which labels live.
    function parentName() external view returns (string memory);

    /// @notice Where committee IDs are looked up.
    function committees() external view returns (ICommittees);

    /// @notice The ERC-6551 registry that deploys accounts.
    function accountRegistry() external view returns (IERC6551Registry);

    /// @notice The code behind every agent's account.
    function accountImplementation() external view returns (address);
}
