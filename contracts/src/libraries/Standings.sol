// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAgentRegistry} from "../interfaces/IAgentRegistry.sol";

/// @title The one rule for whether an agent may act
library Standings {
    /// @notice Reverts unless the agent may commit and execute.
    function requireActive(IAgentRegistry.Standing memory standing, uint256 agentId) internal pure {
        require(standing.role != IAgentRegistry.Role.Human, IAgentRegistry.AgentIsHuman(agentId));
        require(!standing.paused, IAgentRegistry.AgentPaused(agentId));
        require(standing.consented, IAgentRegistry.ConsentLapsed(agentId));
    }
}
