// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC721} from "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import {IERC6551Registry} from "erc6551/interfaces/IERC6551Registry.sol";
import {ERC6551AccountLib} from "erc6551/lib/ERC6551AccountLib.sol";
import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";

/// @title The agent NFT: its state, its account, and what a transfer does to both
abstract contract Agents is IAgentRegistry, ERC721 {
    /// @dev One slot, since every commit reads it.
    struct State {
        uint32 committeeId;
        uint32 epoch;
        uint32 transfers;
        Role role;
        bool paused;
        bool needsDefinition;
        uint64 speaksFor;
        // The human's epoch when consent was given, or 0. A human's epoch rises only on a transfer.
        uint32 consentEpoch;
    }

    /// @inheritdoc IAgentRegistry
    IERC6551Registry public immutable accountRegistry;

    /// @inheritdoc IAgentRegistry
    address public immutable accountImplementation;

    /// @inheritdoc IAgentRegistry
    uint256 public totalAgents;

    mapping(uint256 agentId => State) internal _states;

    /// @dev Has every agent that another agent's account might hold, which is all that a cycle can contain.
    mapping(address account => uint256 agentId) private _agentAt;

    constructor(IERC6551Registry accountRegistry_, address accountImplementation_) {
        accountRegistry = accountRegistry_;
        accountImplementation = accountImplementation_;
    }

    /// @inheritdoc IAgentRegistry
    function deployAccount(uint256 agentId) external returns (address account) {
        _stateOf(agentId);
        return accountRegistry.createAccount(accountImplementation, 0, block.chainid, address(this), agentId);
    }

    /// @inheritdoc IAgentRegistry
    function standingOf(uint256 agentId) external view returns (Standing memory) {
        State storage state = _stateOf(agentId);
        bool consented = state.role != Role.Clone || hasConsent(agentId);
        return Standing(state.committeeId, state.epoch, state.transfers, state.role, _isPaused(state), consented);
    }

    /// @inheritdoc IAgentRegistry
    function humanOf(uint256 agentId) external view returns (uint256) {
        return _stateOf(agentId).speaksFor;
    }

    /// @inheritdoc IAgentRegistry
    function hasConsent(uint256 cloneId) public view returns (bool) {
        State storage clone = _states[cloneId];
        return clone.consentEpoch != 0 && clone.consentEpoch == _states[clone.speaksFor].epoch;
    }

    /// @inheritdoc IAgentRegistry
    function accountOf(uint256 agentId) public view returns (address) {
        // Funds sent to the account of an unminted ID would go to whoever mints it.
        _stateOf(agentId);
        return ERC6551AccountLib.computeAddress(
            address(accountRegistry), accountImplementation, 0, block.chainid, address(this), agentId
        );
    }

    /// @dev Skips the ERC-721 receiver hook, so that no outside code runs during a mint.
    function _create(address owner, State memory state) internal returns (uint256 agentId) {
        agentId = ++totalAgents;
        state.epoch = 1;
        _states[agentId] = state;
        _mint(owner, agentId);
    }

    function _update(address to, uint256 agentId, address auth) internal virtual override returns (address from) {
        from = super._update(to, agentId, auth);
        // A caller with no code is not an account, so the usual mint cannot be part of a cycle.
        if (from != address(0) || to != msg.sender || to.code.length != 0) _refuseCycle(agentId, to);
        if (from == address(0)) return from;

        State storage state = _states[agentId];
        ++state.transfers;
        state.paused = false;
        state.needsDefinition = state.role != Role.Human;
        state.consentEpoch = 0;
        emit AgentTransferred(agentId, to, ++state.epoch);
    }

    function _stateOf(uint256 agentId) internal view returns (State storage state) {
        state = _states[agentId];
        require(state.epoch != 0, UnknownAgent(agentId));
    }

    /// @dev The state of an agent that the caller owns.
    function _owned(uint256 agentId) internal view returns (State storage state) {
        state = _stateOf(agentId);
        require(msg.sender == _ownerOf(agentId), NotOwner(agentId, msg.sender));
    }

    function _isPaused(State storage state) internal view returns (bool) {
        return state.paused || state.needsDefinition || (state.committeeId == 0 && state.role != Role.Human);
    }

    /// @dev An agent that ends up holding itself, through any number of accounts, is lost with all its funds.
    function _refuseCycle(uint256 agentId, address to) private {
        _agentAt[accountOf(agentId)] = agentId;
        for (uint256 holder = _agentAt[to]; holder != 0; holder = _agentAt[_ownerOf(holder)]) {
            require(holder != agentId, OwnershipCycle(agentId, to));
        }
    }
}
